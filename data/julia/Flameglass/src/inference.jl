# Turns trees of calls into stacks and samples.

"What all inferences of a method have in common."
struct MethodFacts
    argument_names::Vector{String}
    line::Int
    flags::Int
end

MethodFacts(symbols::Symbols, method::Method) =
    MethodFacts(argument_names(method), source_line(symbols, method),
                is_always_specialized(method) ? FLAG_ALWAYS_SPECIALIZED : 0)

Base.@kwdef mutable struct InferenceWriter
    symbols::Symbols
    falls::IdDict{MethodInstance,Vector{Fall}}
    methods::IdDict{Method,MethodFacts} = IdDict{Method,MethodFacts}()
    entrances::Vector{Pair{Int,Call}} = Pair{Int,Call}[] # by stack
    clock::Int64 = 0 # the end of the latest sample
    origin::Int64 = 0 # Julia's clock at our 0
end

"A call whose children are being written."
mutable struct OpenCall
    call::Call
    stack::Int
    next_child::Int
    time_left::Int64
    checks_children::Bool # for being precompilable, which stops below the first that is
end

function root_frame!(tables::Tables)::Int
    method = method_row!(tables, "ROOT", text!(tables, "Core.Compiler.Timings"), 0, 0, 0)
    specialization = share_row!(tables.specializations, (method, NONE, text!(tables, "ROOT()"), 1))
    return share_row!(tables.frames, (specialization, 0, 0, FLAG_ROOT, 0))
end

function call_frame!(writer::InferenceWriter, call::Call, flags::Int)::Int
    symbols, tables, instance = writer.symbols, writer.symbols.tables, call.code
    instance === nothing && return root_frame!(tables)
    instance isa String &&
        return share_row!(tables.frames, (named!(tables, instance, 0, 0), 0, 0, 0, 0))
    if instance isa Method
        generator = unspecialized!(tables, generator!(symbols, instance), generator_name(instance))
        return share_row!(tables.frames, (generator, Int(instance.line), 0, FLAG_GENERATOR, 0))
    end

    method, line, constants = instance.def, 0, ""
    if method isa Method
        facts = get!(() -> MethodFacts(symbols, method), writer.methods, method)
        constants = constants_text(facts.argument_names, call.arguments)
        line, flags = facts.line, flags | facts.flags
    end
    # Julia keeps no result for constant arguments, so it would have inferred this anyway.
    isempty(constants) || (flags = flags & ~FLAG_RECOMPILED | FLAG_CONST_PROP)
    call.kind == INFERENCE && is_stale(instance, call.world) && (flags |= FLAG_STALE)
    specialization = specialization!(symbols, instance)
    return share_row!(tables.frames, (specialization, line, 0, flags, text!(tables, constants)))
end

function open_call!(writer::InferenceWriter, call::Call, parent::Union{OpenCall,Nothing})::OpenCall
    instance = call.code
    is_checked = instance isa MethodInstance && (parent === nothing || parent.checks_children)
    is_red = is_checked && !is_precompilable(instance)
    victim = call.kind == INFERENCE && haskey(writer.falls, instance) ?
             latest_fall(writer.falls[instance], call.world) : NONE
    frame = call_frame!(writer, call, (is_red ? FLAG_NOT_PRECOMPILABLE : 0) |
                                      (victim == NONE ? 0 : FLAG_RECOMPILED))
    parent_stack = parent === nothing ? NONE : parent.stack
    # Only an inference counts as a call.
    stack = call.kind in (ROOT, INFERENCE) ?
            add_row!(writer.symbols.tables.stacks, (parent_stack, frame, 1)) :
            shared_stack!(writer.symbols.tables, parent_stack, frame)
    tables = writer.symbols.tables
    tables.frames.rows[frame+1][4] & FLAG_RECOMPILED == 0 ||
        add_row!(tables.recompilations, (stack, victim))
    if call.backtrace !== nothing && (parent === nothing || is_root(parent.call))
        push!(writer.entrances, stack => call)
    end
    return OpenCall(call, stack, 1, call.self, is_red || is_root(call))
end

function add_stretch!(writer::InferenceWriter, open::OpenCall, time::Int64)::Nothing
    push!(writer.symbols.tables.samples, Sample(; stack=open.stack, time=writer.clock, timer=time,
                                                inference=is_root(open.call) ? 0 : time))
    open.time_left -= time
    writer.clock += time
    return nothing
end

function close_call!(writer::InferenceWriter, open::OpenCall)::Nothing
    call = open.call
    # A call needs a sample to be seen, even one that weighs nothing.
    (open.time_left > 0 || call.self == 0) && add_stretch!(writer, open, open.time_left)
    call.nested + call.codegen > 0 || return nothing
    push!(writer.symbols.tables.samples,
          Sample(; stack=open.stack, time=writer.clock, timer=call.nested, llvm=call.llvm,
                 codegen=call.nested + call.codegen))
    writer.clock += call.nested
    return nothing
end

is_empty(call::Call)::Bool = call.kind != INFERENCE && isempty(call.children) &&
                             call.self + call.nested + call.codegen == 0

"""
Write a tree. Julia has only the sum of a call's own time, so each gap before a child takes what it
can of that, and the rest comes after the last child.
"""
function add_tree!(writer::InferenceWriter, tree::Call)::Nothing
    # Entrances keep their distance, but each whole recording follows directly on the last.
    if is_root(tree) || writer.clock == 0 || tree.start - writer.origin < writer.clock
        writer.origin = tree.start - writer.clock
    end
    writer.clock = tree.start - writer.origin

    path = [open_call!(writer, tree, nothing)]
    while !isempty(path)
        open = path[end]
        if open.next_child > length(open.call.children)
            close_call!(writer, open)
            pop!(path)
            continue
        end
        child = open.call.children[open.next_child]
        open.next_child += 1
        is_empty(child) && continue
        start = max(child.start - writer.origin, writer.clock)
        gap = min(start - writer.clock, open.time_left)
        gap > 0 && add_stretch!(writer, open, gap)
        writer.clock = start
        push!(path, open_call!(writer, child, open))
    end
    return nothing
end

function add_triggers!(writer::InferenceWriter, cache::AddressCache)::Nothing
    symbols = writer.symbols
    chains = [caller_chain(cache, call.backtrace) for (_, call) in writer.entrances]
    foreach(chain -> learn_methods!(symbols, chain), chains)
    for ((stack, _), chain) in zip(writer.entrances, chains)
        add_row!(symbols.tables.triggers, (stack, caller_stack!(symbols, chain)))
    end
    return nothing
end

function add_inference!(symbols::Symbols, trees::Vector{Call},
                        falls::IdDict{MethodInstance,Vector{Fall}}, cache::AddressCache)::Nothing
    writer = InferenceWriter(; symbols=symbols, falls=falls)
    foreach(tree -> add_tree!(writer, tree), trees)
    add_triggers!(writer, cache)
    symbols.tables.has_inference = true
    all(tree -> is_root(tree) && isempty(tree.children), trees) && warn!(symbols.tables,
        "Nothing was inferred during the recording. Julia infers code only once, so record in a " *
        "fresh session")
    return nothing
end
