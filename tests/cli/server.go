// Serves net/http/pprof on a free port, which it prints, with known work in every kind of profile.
package main

import (
	"fmt"
	"net"
	"net/http"
	_ "net/http/pprof"
	"runtime"
	"sync"
	"time"
)

var kept []byte

//go:noinline
func keep() { kept = make([]byte, 3<<20) }

//go:noinline
func park(started *sync.WaitGroup) {
	started.Done()
	select {}
}

//go:noinline
func spin() {
	for {
	}
}

//go:noinline
func release(lock *sync.Mutex) {
	time.Sleep(200 * time.Millisecond)
	lock.Unlock()
}

//go:noinline
func contend() {
	var lock sync.Mutex
	lock.Lock()
	go release(&lock)
	lock.Lock()
}

func main() {
	runtime.MemProfileRate = 1
	runtime.SetBlockProfileRate(1)
	runtime.SetMutexProfileFraction(1)

	var started sync.WaitGroup
	for i := 0; i < 7; i++ {
		started.Add(1)
		go park(&started)
	}
	started.Wait()
	keep()
	contend()
	runtime.GC()
	go spin()

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(err)
	}
	fmt.Println(listener.Addr())
	panic(http.Serve(listener, nil))
}
