# Runs the script of `flameglass-cli record`, and saves its recording however it ends.
#
# The command watches a folder, in which `running` and `saving` appear, and then the recording. It
# puts `interrupted` there itself.

# Compiling is sampled too, and its stacks are deep. Only the pages in use take memory.
const SCRIPT_BUFFER_WORDS = 50_000_000
const SCRIPT_DELAY = 2_000_000

const INTERRUPTED = "The script was interrupted, so the recording ends there"

struct ScriptRecording
    project::String
    latency::InferenceRecording
    runtime::Union{RuntimeRecording,Nothing}
    warning::String
end

Base.@kwdef mutable struct OpenScript
    folder::String
    script::String
    project::String
    world::UInt = Base.get_world_counter()
    latency::Union{OpenRecording,InferenceRecording,Nothing} = nothing
    runtime::Union{Counters,RuntimeRecording,Nothing} = nothing
    warning::String = ""
end

const open_script = Ref{OpenScript}()

announce(state::OpenScript, step::String)::Nothing = close(open(joinpath(state.folder, step), "w"))

@noinline function start_script(state::OpenScript, samples::Bool)::Nothing
    samples && allocate_samples(SCRIPT_BUFFER_WORDS, SCRIPT_DELAY)
    announce(state, "running")
    samples && (state.runtime = start_runtime())
    state.latency = start_latency()
    return nothing
end

@noinline function stop_script(state::OpenScript)::Nothing
    latency, runtime = state.latency, state.runtime
    latency isa OpenRecording && (state.latency = stop_inference(latency))
    if runtime isa Counters
        state.runtime = stop_runtime(runtime, (state.latency::InferenceRecording).counters)
    end
    return nothing
end

"Do what Julia does with a script, and return its exit status."
@noinline function evaluate_script(path::String)::Cint
    Base.include(Main, path)
    @static if isdefined(Base, :should_use_main_entrypoint)
        if Base.invokelatest(Base.should_use_main_entrypoint)::Bool
            status = Core.eval(Main, :(main($ARGS)))
            status === nothing || return status isa Int ? status : Base.invokelatest(Cint, status)
        end
    end
    return 0
end

function show_script_error(exceptions::Vector{Any})::Nothing
    shown = map(exceptions) do (exception, backtrace)
        frames = stacktrace(backtrace)
        ours = findlast(frame -> frame.func === :evaluate_script, frames)
        (; exception, backtrace=ours === nothing ? frames : frames[1:ours-1])
    end
    Base.display_error(Base.ExceptionStack(shown))
    return nothing
end

function failure_warning(@nospecialize(exception))::String
    while exception isa LoadError || exception isa InitError
        exception = getfield(exception, :error)
    end
    exception isa InterruptException && return INTERRUPTED
    return "The script threw $(typeof(exception).name.name), so the recording ends there"
end

"Runs as Julia exits, after the script's own hooks."
function save_script(status::Cint)::Nothing
    Base.sigatomic_begin() # one more interrupt must not cost the recording
    state = open_script[]
    Base.invoke_in_world(state.world, stop_script, state)
    announce(state, "saving")
    if status != 0 && isempty(state.warning)
        state.warning = isfile(joinpath(state.folder, "interrupted")) ? INTERRUPTED :
                        "The script exited with status $status"
    end
    recording = ScriptRecording(state.project, state.latency::InferenceRecording,
                                state.runtime::Union{RuntimeRecording,Nothing}, state.warning)
    save(joinpath(state.folder, "recording.flameglass"), recording)
    return nothing
end

"Record `PROGRAM_FILE`, with samples of its run time if `samples` is set, and exit."
function run_script(folder::String, samples::Bool)::Nothing
    state = open_script[] = OpenScript(; folder=folder, script=abspath(PROGRAM_FILE),
                                       project=project_folder())
    atexit(save_script)
    # Exiting from the signal itself could leave a lock held that saving needs.
    Base.exit_on_sigint(false)
    status = Cint(1)
    try
        start_script(state, samples)
        status = evaluate_script(state.script)
        Base.invoke_in_world(state.world, stop_script, state)
    catch exception
        Base.sigatomic_begin()
        Base.invoke_in_world(state.world, stop_script, state)
        announce(state, "saving")
        state.warning = failure_warning(exception)
        Base.invokelatest(show_script_error, Base.current_exceptions().stack)
    end
    exit(status)
end
