# What a recording must say for the advice on it to be right.

module Advised
struct Box
    content::Any
    label::Symbol
end
# With no callees, the advice does not depend on how the time falls between them and the method.
plain(x) = x
parametric(x::T) where {T} = T
function work(values)
    for value in values
        Base.invokelatest(plain, value)
        Base.invokelatest(parametric, value)
        Base.invokelatest(Box, value, :a)
    end
end
end

const advised_values = Any[Val(number) for number in 1:5]
const advised_path = saved(Flameglass.@inference Advised.work(advised_values))

case("@nospecialize is offered only for a method to which it applies") do
    rows = cli("specializations", advised_path, "-n", "0")["rows"]
    @test named(rows, "plain")["could_save"] > 0
    @test named(rows, "parametric")["specializations"] == 5
    @test named(rows, "parametric")["could_save"] == 0
    @test named(rows, "Box")["could_save"] == 0
end

module Interpreted
Base.Experimental.@compiler_options compile=min optimize=0 infer=false
work(x) = Base.invokelatest(Main.compiled_for_interpreter, x)
end
compiled_for_interpreter(x) = x + 1

case("a caller that Julia interprets has its module") do
    rows = cli("triggers", saved(Flameglass.@inference Interpreted.work(0x01)), "-n", "0")["rows"]
    row = only(filter(row -> startswith(row["callee"], "compiled_for_interpreter"), rows))
    @test "Main.Interpreted" in [caller["module"] for caller in row["callers"]]
end
