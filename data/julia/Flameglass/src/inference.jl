# Turns trees of calls into stacks and samples.

Base.@kwdef mutable struct InferenceWriter
    symbols::Symbols
    argument_names::IdDict{Method,Vector{String}} = IdDict{Method,Vector{String}}()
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
    tables, instance = writer.symbols.tables, call.instance
    instance === nothing && return root_frame!(tables)

    method, line, constants = instance.def, 0, ""
    if method isa Method
        names = get!(() -> argument_names(method), writer.argument_names, method)
        constants = constants_text(names, call.arguments)
        line = max(Int(method.line), 0)
    end
    isempty(constants) || (flags |= FLAG_CONST_PROP)
    is_stale(instance, call.world) && (flags |= FLAG_STALE)
    specialization = specialization!(writer.symbols, instance)
    return share_row!(tables.frames, (specialization, line, 0, flags, text!(tables, constants)))
end

function open_call!(writer::InferenceWriter, call::Call, parent::Union{OpenCall,Nothing})::OpenCall
    instance = call.instance
    is_checked = instance !== nothing && (parent === nothing || parent.checks_children)
    is_red = is_checked && !is_precompilable(instance)
    frame = call_frame!(writer, call, is_red ? FLAG_NOT_PRECOMPILABLE : 0)
    parent_stack = parent === nothing ? NONE : parent.stack
    stack = add_row!(writer.symbols.tables.stacks, (parent_stack, frame, 1))
    if call.backtrace !== nothing && (parent === nothing || is_root(parent.call))
        push!(writer.entrances, stack => call)
    end
    return OpenCall(call, stack, 1, call.self, is_red || is_root(call))
end

function add_stretch!(writer::InferenceWriter, open::OpenCall, time::Int64, llvm::Int64)::Nothing
    time > 0 || llvm > 0 || isempty(open.call.children) || return nothing
    push!(writer.symbols.tables.samples,
          Sample(; stack=open.stack, time=writer.clock, inference=time, llvm=llvm))
    open.time_left -= time
    writer.clock += time
    return nothing
end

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
            add_stretch!(writer, open, open.time_left, open.call.llvm)
            pop!(path)
            continue
        end
        child = open.call.children[open.next_child]
        open.next_child += 1
        start = max(child.start - writer.origin, writer.clock)
        add_stretch!(writer, open, min(start - writer.clock, open.time_left), Int64(0))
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

function add_inference!(symbols::Symbols, trees::Vector{Call}, cache::AddressCache)::Nothing
    writer = InferenceWriter(; symbols=symbols)
    foreach(tree -> add_tree!(writer, tree), trees)
    add_triggers!(writer, cache)
    symbols.tables.has_inference = true
    all(tree -> is_root(tree) && isempty(tree.children), trees) && warn!(symbols.tables,
        "Nothing was inferred during the recording. Julia infers code only once, so record in a " *
        "fresh session")
    return nothing
end
