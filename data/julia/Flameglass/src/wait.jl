# Splits the wall time of a recording into phases that add up to it.

seconds(time::Int64)::String = string(round(time / 1e9; sigdigits=3), " s")

compile_time(call::Call)::Int64 = (is_root(call) ? 0 : call.self) + call.nested + call.codegen
sum_of(field::Symbol, calls::Vector{Call})::Int64 =
    sum(call -> getfield(call, field)::Int64, calls; init=Int64(0))

"""
Julia's counter also holds what neither its timers nor its dump do, which is chiefly turning typed
code into LLVM's. Give that to the entrances during which the counter ran ahead.
"""
function add_untimed_codegen!(root::Call, recording::InferenceRecording,
                              calls::IdDict{Entrance,Call}, time::Int64)::Nothing
    readings = IdDict{Call,Int64}(call => entrance.compile for (entrance, call) in calls)
    takers, surpluses = Call[], Int64[]
    reading = recording.start.compile + recording.counters.compile
    for child in Iterators.reverse(root.children)
        reading -= sum(compile_time, descendants(child))
        haskey(readings, child) || continue
        push!(takers, child)
        push!(surpluses, max(reading - readings[child], 0))
        reading = readings[child]
    end
    if sum(surpluses) == 0
        takers, surpluses = [Call(COMPILATION, "[unknown]")], Int64[1]
        takers[1].start = root.start
        pushfirst!(root.children, takers[1])
    end
    foreach((call, share) -> call.codegen += share, takers, apportion(surpluses, time))
    return nothing
end

"Scale all times of `calls` down alike, so that they add up to `total`."
function shrink!(calls::Vector{Call}, total::Int64)::Nothing
    fields = [:self, :nested, :codegen]
    shares = apportion(Int64[sum_of(field, calls) for field in fields], total)
    foreach((field, share) -> scale!(calls, field, share), fields, shares)
    return nothing
end

"Make inference and code generation add up to Julia's counter, or to `room` if that is less."
function balance!(tables::Tables, root::Call, recording::InferenceRecording,
                  entered::IdDict{Entrance,Call}, room::Int64)::Nothing
    calls, counter = descendants(root)[2:end], recording.counters.compile
    excess = sum(compile_time, calls; init=Int64(0)) - counter
    if excess < 0
        add_untimed_codegen!(root, recording, entered, -excess)
        calls = descendants(root)[2:end]
    elseif excess > 0
        # Julia 1.10 can infer while it generates code, and then both have that time.
        scale!(calls, :codegen, max(sum_of(:codegen, calls) - excess, 0))
        sum(compile_time, calls; init=Int64(0)) > counter && shrink!(calls, counter)
    end
    if counter > room
        shrink!(calls, room)
        counter - room > room ÷ 100 && warn!(tables,
            "Threads compiled at the same time, for $(seconds(counter)) in all. Inference and " *
            "code generation are scaled down to the $(seconds(room)) that passed")
    end
    foreach(call -> call.llvm = min(call.llvm, call.nested + call.codegen), calls)
    rest = recording.counters.wall - sum_of(:self, calls) - sum_of(:nested, calls)
    root.self = HAS_TIMER_TREE ? min(root.self, rest) : rest
    return nothing
end

function warn_of_busy_machine!(tables::Tables, counters::Counters, calls::Vector{Call})::Nothing
    # The compiler itself never sleeps, but a generator may.
    compile = counters.compile - sum_of(:self, filter(call -> call.kind == EXPANSION, calls))
    cpu = counters.cpu
    compile - cpu > max(cpu ÷ 4, 200_000_000) && warn!(tables,
        "Compiling took $(seconds(compile)), but the whole process had only $(seconds(cpu)) of " *
        "processor time. If the machine was busy, all times are too long; record again when it " *
        "is idle")
    return nothing
end

"Return the tree of a recording, and add its packages and its wait to the tables."
function account!(symbols::Symbols, recording::InferenceRecording, cache::AddressCache)::Call
    tables, wall = symbols.tables, recording.counters.wall
    HAS_HOOKS || return timer_tree(tables, recording.root)
    root, entered = (HAS_TIMER_TREE ? timed_tree : estimated_tree)(symbols, recording, cache)
    for (entrance, call) in entered
        call.world = entrance.world
    end
    raise_worlds!(root)

    load, init = add_imports!(symbols, recording)
    balance!(tables, root, recording, entered, wall - load - init)
    calls = descendants(root)[2:end]
    phases = [load, init, sum_of(:self, calls), sum_of(:nested, calls) + sum_of(:codegen, calls)]
    wait = Wait(recording.counters, push!(phases, wall - sum(phases)))
    tables.wait = tables.wait === nothing ? wait : tables.wait + wait
    tables.is_latency |= recording.is_latency
    warn_of_busy_machine!(tables, recording.counters, calls)
    return root
end
