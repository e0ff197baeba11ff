# A small HTTP server that starts and stops the recording of inference.

# Sockets is loaded only by `serve`, so its types cannot be named here.
const SOCKETS = Base.PkgId(Base.UUID("6462fe0b-24de-5631-8697-dd941f90decc"), "Sockets")

const MAX_REQUEST_BYTES = 8192
const MAX_REQUEST_SECONDS = 10

"What [`serve`](@ref) returns. `close` it to stop serving."
mutable struct Server
    listener::Base.LibuvServer
    host::Any # a Sockets.IPAddr
    port::Int
    address::String
    is_loopback::Bool
    lock::ReentrantLock
    started::Union{Nothing,Some{Any}} # what `start_inference` returned
end

Base.show(io::IO, server::Server) = print(io, "Flameglass server at ", server.address)

struct Reply
    status::String
    body::Vector{UInt8}
end

Reply(status::String, text::String) = Reply(status, Vector{UInt8}(text))

"Switch the timers off, and return what they recorded, or `nothing` if they were not on."
function take_recording(server::Server)
    started = server.started
    server.started = nothing
    return started === nothing ? nothing : stop_inference(something(started))
end

function Base.close(server::Server)
    Base.invokelatest(close, server.listener)
    Base.@lock server.lock take_recording(server)
    return nothing
end

function answer_start(server::Server)::Reply
    isopen(server.listener) || return Reply("503 Service Unavailable", "The server has closed.")
    is_recording_inference[] && return Reply("409 Conflict", "Inference is being recorded already.")
    server.started = Some{Any}(start_inference())
    return Reply("200 OK", "Recording inference.")
end

function answer_stop(server::Server)::Reply
    recording = take_recording(server)
    recording === nothing && return Reply("409 Conflict", "No recording has been started.")
    return Reply("200 OK", to_json(Base.invokelatest(tabulate, Any[recording])::Tables))
end

"Return the request line and the headers, or no lines if they are too long or cut off."
function read_head(socket::IO)::Vector{String}
    lines, line = String[], UInt8[]
    for _ in 1:MAX_REQUEST_BYTES
        eof(socket) && break
        byte = read(socket, UInt8)
        if byte == UInt8('\n')
            isempty(line) && return lines
            push!(lines, String(line)) # which empties `line`
        elseif byte != UInt8('\r')
            push!(line, byte < 0x80 ? byte : UInt8('?'))
        end
    end
    return String[]
end

# A web page can make a browser call loopback, even under the page's own host name.
function is_from_web_page(server::Server, header::String)::Bool
    occursin(r"^(origin:|sec-fetch-site:(?!\s*none))"i, header) && return true
    return server.is_loopback &&
           occursin(r"^host:(?!\s*(localhost|[\d.]+|\[.*\])(:\d+)?\s*$)"i, header)
end

function answer(server::Server, head::Vector{String})::Reply
    request = match(r"^(\S+) ([^\s?]+)\S* HTTP/1\.[01]$", get(head, 1, ""))
    request === nothing && return Reply("400 Bad Request", "The request is malformed or too long.")
    request[1] in ("GET", "POST") || return Reply("501 Not Implemented", "Use GET or POST.")
    any(header -> is_from_web_page(server, header), head) &&
        return Reply("403 Forbidden", "Web pages and other host names are refused.")
    try
        request[2] == "/inference_start" && return Base.@lock server.lock answer_start(server)
        request[2] == "/inference_stop" && return Base.@lock server.lock answer_stop(server)
    catch exception
        return Reply("500 Internal Server Error", sprint(showerror, exception))
    end
    return Reply("404 Not Found", "The routes are /inference_start and /inference_stop.")
end

function converse(server::Server, socket::IO)::Nothing
    deadline = Timer(_ -> close(socket), MAX_REQUEST_SECONDS)
    try
        head = read_head(socket)
        close(deadline)
        reply = answer(server, head)
        write(socket, "HTTP/1.1 $(reply.status)\r\nContent-Length: $(length(reply.body))\r\n" *
                      "Connection: close\r\n\r\n")
        write(socket, reply.body)
    catch exception
        exception isa Union{Base.IOError,EOFError} || rethrow()
    finally
        close(deadline)
        close(socket)
    end
    return nothing
end

function accept_until_closed(Sockets::Module, server::Server)::Nothing
    try
        while true
            socket = Sockets.accept(server.listener)
            Threads.@spawn converse(server, socket)
        end
    catch exception
        isopen(server.listener) && @error "The Flameglass server has stopped" exception
    finally
        close(server)
    end
    return nothing
end

"Answer one request, so that the server's own code is compiled before any recording."
function warm_up(Sockets::Module, server::Server)::Nothing
    socket = Sockets.connect(server.host, server.port)
    write(socket, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    read(socket)
    close(socket)
    return nothing
end

function count_threads()::Int
    return @static VERSION < v"1.9" ? Threads.nthreads() :
                   Threads.nthreads(:default) + Threads.nthreads(:interactive)
end

function start_server(Sockets::Module, host, port::Integer)::Server
    host isa Sockets.IPAddr || (host = Sockets.getaddrinfo(host))
    listener = Sockets.listen(host, port)
    port = Int(Sockets.getsockname(listener)[2])
    server = Server(listener, host, port, host isa Sockets.IPv6 ? "[$host]:$port" : "$host:$port",
                    host in (Sockets.localhost, Sockets.IPv6(1)), ReentrantLock(), nothing)
    Threads.@spawn accept_until_closed(Sockets, server)
    warm_up(Sockets, server)
    return server
end

"""
    Flameglass.serve(; host="127.0.0.1", port=16826) -> server

Let Flameglass record this process's inference over HTTP: `/inference_start` begins, and
`/inference_stop` answers with a `.flameglass` file. With `port=0` the system picks `server.port`.
`close(server)` stops serving, and drops a recording that is under way.

There is no authentication, so give another `host` only on a network that you trust. Before
Julia 1.12, the process must have a single thread.
"""
function serve(; host="127.0.0.1", port::Integer=16826)::Server
    HAS_TIMER_TREE && count_threads() > 1 &&
        error("the inference timers of Julia $VERSION are not thread-safe; " *
              "start Julia with --threads=1, or use Julia 1.12 or later")
    return Base.invokelatest(start_server, Base.require(SOCKETS), host, port)
end
