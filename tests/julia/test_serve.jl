# Records this process through Flameglass.serve, with flameglass-cli as the client.

include("support.jl")
using Sockets

"Return the whole reply to a request that is written out by hand."
function exchange(server, request)
    socket = connect(ip"127.0.0.1", server.port)
    write(socket, request)
    return read(socket, String)
end

ask(server, route, header="Host: localhost") =
    exchange(server, "GET $route HTTP/1.1\r\n$header\r\n\r\n")
status(reply) = parse(Int, split(reply)[2])

@noinline served(value) = value
@noinline unserved(value) = value

if VERSION < v"1.12" && Threads.nthreads() > 1
    case("it refuses where the timers are not thread-safe") do
        @test_throws "--threads=1" Flameglass.serve(port=0)
    end
    finish()
end

case("a recording holds what was inferred between start and stop, and none of the server") do
    server = Flameglass.serve(port=0)
    @test server.host == ip"127.0.0.1"
    Base.invokelatest(unserved, 1)
    @test status(ask(server, "/inference_start")) == 200
    foreach(value -> Base.invokelatest(served, value), Any[1, 2.0, 'c'])
    rows = top("http://127.0.0.1:$(server.port)/inference_stop", "--group", "method")
    @test named(rows, "served")["specializations"] == 3
    @test !any(row -> row["name"] == "unserved" || row["module"] == "Flameglass", rows)
    close(server)
end

case("start and stop must take turns") do
    server = Flameglass.serve(port=0)
    routes = ["/inference_stop", "/inference_start", "/inference_start", "/inference_stop"]
    @test [status(ask(server, route)) for route in routes] == [409, 200, 409, 200]
    close(server)
end

case("closing switches the timers off") do
    server = Flameglass.serve(port=0)
    @test status(ask(server, "/inference_start")) == 200
    close(server)
    VERSION < v"1.12" && @test !Core.Compiler.__measure_typeinf__[]
    recording = Flameglass.@inference Base.invokelatest(served, :again)
    @test named(top(saved(recording), "--group", "method"), "served")["specializations"] == 1
end

case("bad requests are refused, and start nothing") do
    server = Flameglass.serve(port=0)
    silent = connect(ip"127.0.0.1", server.port)
    @test status(ask(server, "/")) == 404
    @test status(exchange(server, "\xff\0 nonsense\r\n\r\n")) == 400
    @test status(exchange(server, "x"^Flameglass.MAX_REQUEST_BYTES)) == 400
    @test status(exchange(server, "HEAD /inference_start HTTP/1.1\r\n\r\n")) == 501
    for header in ("Origin: null", "Sec-Fetch-Site: cross-site", "Host: other.invalid")
        @test status(ask(server, "/inference_start", header)) == 403
    end
    @test status(ask(server, "/inference_stop")) == 409
    @test eof(silent)
    close(server)
end

finish()
