#include "flg-name.h"

typedef struct
{
  const char *text, *function, *short_name, *module;
  gboolean has_signature;
} Case;

static const Case julia_cases[] = {
  { "f(::A, ::B) where T", "f", "f", "", TRUE },
  { "f(::Vector{T}) where {T<:Real, S>:Int}", "f", "f", "", TRUE },
  { "Base.Sort.sort!(::Vector{Int64})", "Base.Sort.sort!", "sort!", "Base.Sort", TRUE },
  { "Vector{Any}(::X)", "Vector", "Vector", "", TRUE },
  { "Dict{Float32, Main.Reading{Float32}}()", "Dict", "Dict", "", TRUE },
  { "(::var\"#3#4\"{Float64})(::Int64)", "(::var\"#3#4\")", "#3#4", "", TRUE },
  { "(::Flux.Layer{typeof(+), T} where T)(::X)", "(::Flux.Layer)", "Layer", "Flux", TRUE },
  { "(::Type{Array{T, 1}} where T)()", "Array", "Array", "", TRUE },
  { "(Base.Fix1)(::Int64)", "Base.Fix1", "Fix1", "Base", TRUE },
  { "(NamedTuple{(:a, :b)})(::Tuple)", "NamedTuple", "NamedTuple", "", TRUE },
  { "var\"#f#2\"(::Bool)", "var\"#f#2\"", "#f#2", "", TRUE },
  { "Base.var\"#a.b#2\"(::Bool)", "Base.var\"#a.b#2\"", "#a.b#2", "Base", TRUE },
  { ">(::A, ::B)", ">", ">", "", TRUE },
  { "<(::A, ::typeof(>))", "<", "<", "", TRUE },
  { "<<(::UInt64, ::Int64)", "<<", "<<", "", TRUE },
  { "Base.:(+)(::A, ::B)", "Base.:(+)", "+", "Base", TRUE },
  { "Base.:*(::A, ::B)", "Base.:*", "*", "Base", TRUE },
  { "f(3::Int64)", "f", "f", "", TRUE },
  { "f('('::Char, \")\"::String)", "f", "f", "", TRUE },
  { "f(x::Vector{Int64})", "f", "f", "", TRUE },
  { "ROOT()", "ROOT", "ROOT", "", TRUE },
  { "Core.Compiler.Timings.ROOT", "Core.Compiler.Timings.ROOT", "ROOT", "Core.Compiler.Timings",
    FALSE },
  { "Base./", "Base./", "/", "Base", FALSE },
  { "Main.Demo.#1", "Main.Demo.#1", "#1", "Main.Demo", FALSE },
  { "#wait#398", "#wait#398", "#wait#398", "", FALSE },
  { NULL },
};

static const Case cpp_cases[] = {
  { "linalg::Matrix<float, 11>::operator*", "linalg::Matrix::operator*", "Matrix::operator*",
    "linalg", TRUE },
  { "linalg::Matrix<int, 3>::operator<", "linalg::Matrix::operator<", "Matrix::operator<", "linalg",
    TRUE },
  { "linalg::Matrix<int, 3>::operator<<", "linalg::Matrix::operator<<", "Matrix::operator<<",
    "linalg", TRUE },
  { "linalg::power<unsigned long, 13>", "linalg::power", "power", "linalg", TRUE },
  { "bool std::operator< <char>(A const&, A const&)", "std::operator<", "operator<", "std", TRUE },
  { "bool operator<<int>(A<int>)", "operator<", "operator<", "", TRUE },
  { "ns::operator<<<int>(A)", "ns::operator<<", "operator<<", "ns", TRUE },
  { "std::function<int (int, int)>::operator()(int, int) const", "std::function::operator()",
    "function::operator()", "std", TRUE },
  { "Ptr<A>::operator->() const &", "Ptr::operator->", "Ptr::operator->", "", TRUE },
  { "a::B::operator std::vector<int>() const", "a::B::operator std::vector",
    "B::operator std::vector", "a", TRUE },
  { "operator new[](unsigned long)", "operator new[]", "operator new[]", "", FALSE },
  { "std::vector<int> const& a::pick<int>(int)", "a::pick", "pick", "a", TRUE },
  { "decltype (f(1)) a::g<int>(int)", "a::g", "g", "a", TRUE },
  { "void (anonymous namespace)::f<int>()", "(anonymous namespace)::f", "f", "", TRUE },
  { "(anonymous namespace)::ByLength::operator()", "(anonymous namespace)::ByLength::operator()",
    "ByLength::operator()", "", FALSE },
  { "a::run<int>(int) const::{lambda(int)#2}::operator()(int) const",
    "a::run::{lambda#2}::operator()", "run::{lambda#2}", "a", TRUE },
  { "a::f[abi:cxx11](int) [clone .isra.0] [clone .cold]", "a::f", "f", "a", FALSE },
  { "Stage<(Quality)2>::run", "Stage::run", "Stage::run", "", TRUE },
  { "Fixed<(1>2)>::run", "Fixed::run", "Fixed::run", "", TRUE },
  { "non-virtual thunk to a::B::f()", "non-virtual thunk to a::B::f", "B::f", "a", FALSE },
  { "draw(std::string, ui::Point)", "draw", "draw", "", FALSE },
  { "a::f(std::vector<int>)", "a::f", "f", "a", FALSE },
  { "main()", "main", "main", "", FALSE },
  { "do_sock_write.isra.10", "do_sock_write", "do_sock_write", "", FALSE },
  { NULL },
};

static const Case rust_cases[] = {
  { "alloc::vec::Vec<T,A>::reserve", "alloc::vec::Vec::reserve", "Vec::reserve", "alloc", TRUE },
  { "<core::iter::Map<I,F> as core::iter::Iterator>::fold",
    "<core::iter::Map as core::iter::Iterator>::fold", "Map::fold", "core", TRUE },
  { "<&mut F as core::ops::FnMut<A>>::call_mut", "<&mut F as core::ops::FnMut>::call_mut",
    "&mut F::call_mut", "core", TRUE },
  { "<alloc::vec::Vec<T> as rayon::Extend<T>>::extend",
    "<alloc::vec::Vec as rayon::Extend>::extend", "Vec::extend", "rayon", TRUE },
  { "<&app::Tree as core::fmt::Debug>::fmt", "<&app::Tree as core::fmt::Debug>::fmt", "Tree::fmt",
    "app", FALSE },
  { "<app::Job<fn() -> u8>>::run", "<app::Job>::run", "Job::run", "app", TRUE },
  { "rayon::range::<impl rayon::Index<T> for usize>::get",
    "rayon::range::<impl rayon::Index for usize>::get", "usize::get", "rayon", TRUE },
  { "std::rt::lang_start::<()>::{closure#0}", "std::rt::lang_start::{closure#0}",
    "lang_start::{closure#0}", "std", TRUE },
  { "app::shade::{{closure}}::h0123456789abcdef", "app::shade::{{closure}}", "shade::{{closure}}",
    "app", FALSE },
  { "core::ptr::drop_in_place<[app::Tree]>", "core::ptr::drop_in_place", "drop_in_place", "core",
    TRUE },
  { NULL },
};

static const Case go_cases[] = {
  { "main.(*Tree[go.shape.string]).Insert", "main.(*Tree).Insert", "Tree.Insert", "main", TRUE },
  { "slices.Index[go.shape.[]int,go.shape.struct { a/b.C }]", "slices.Index", "Index", "slices",
    TRUE },
  { "slices.Sort[...]", "slices.Sort", "Sort", "slices", FALSE },
  { "example.org/a/yaml%2ev3.(*parser).peek.func1", "example.org/a/yaml%2ev3.(*parser).peek.func1",
    "parser.peek.func1", "example.org/a/yaml%2ev3", FALSE },
  { "runtime/pprof.writeAlloc", "runtime/pprof.writeAlloc", "writeAlloc", "runtime/pprof", FALSE },
  { "io.discard.Write", "io.discard.Write", "discard.Write", "io", FALSE },
  { NULL },
};

static const Case other_cases[] = {
  { "java.util.HashMap.get(Object)", "java.util.HashMap.get", "HashMap.get", "java.util", FALSE },
  { "java/util/HashMap.<init>(I)V", "java/util/HashMap.<init>", "HashMap.<init>", "java.util",
    FALSE },
  { "io/netty/Loop:.run_[j]", "io/netty/Loop:.run", "Loop.run", "io.netty", FALSE },
  { "<module>", "<module>", "<module>", "", FALSE },
  { "[unknown]", "[unknown]", "[unknown]", "", FALSE },
  { "(garbage collector)", "(garbage collector)", "(garbage collector)", "", FALSE },
  { "thread (23622): MainThread", "thread (23622): MainThread", "thread (23622): MainThread", "",
    FALSE },
  { "Load a::b", "Load a::b", "Load a::b", "a", FALSE },
  { "libc.so.6", "libc.so.6", "libc.so.6", "", FALSE },
  { "wait@@GLIBC_2.3.2", "wait@@GLIBC_2.3.2", "wait@@GLIBC_2.3.2", "", FALSE },
  { "item[0]", "item[0]", "item[0]", "", FALSE },
  { "f(::A{", "f(::A{", "f(::A{", "", FALSE },
  { ")>}<(", ")>}<(", ")>}<(", "", FALSE },
  { "", "", "", "", FALSE },
  { NULL },
};

static void
test_cases (gconstpointer cases)
{
  g_auto (FlgName) name;

  flg_name_init (&name);
  for (const Case *c = cases; c->text != NULL; c++)
    {
      flg_name_parse (&name, c->text);
      if (!g_str_equal (name.function->str, c->function)
          || !g_str_equal (name.short_name->str, c->short_name)
          || !g_str_equal (name.module->str, c->module) || name.has_signature != c->has_signature)
        {
          g_test_message ("%s gave %s | %s | %s | %d", c->text, name.function->str,
                          name.short_name->str, name.module->str, name.has_signature);
          g_test_fail ();
        }
    }
}

static void
test_places_and_flags (void)
{
  static const struct
  {
    const char *text, *function, *short_name, *file;
    guint line;
    FlgFlags flags;
  } cases[] = {
    { "fib (pipeline.py:2)", "fib", "fib", "pipeline.py", 2 },
    { "fib (a (copy)/b.py)", "fib", "fib", "a (copy)/b.py" },
    { "<module> (<frozen site>:403)", "<module>", "<module>", "<frozen site>", 403 },
    { "draw (app.js:10:4)", "draw", "draw", "app.js", 10 },
    { "lib/a.py:run:7", "run", "run", "lib/a.py", 7 },
    { "read_[k]", "read_[k]", "read", "", 0, FLG_FLAG_KERNEL },
    { "read_[i]", "read", "read", "", 0, FLG_FLAG_INLINED },
    { "worker (2)", "worker (2)", "worker (2)", "" },
  };
  g_auto (FlgName) name;

  flg_name_init (&name);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      flg_name_parse (&name, cases[i].text);
      g_assert_cmpstr (name.function->str, ==, cases[i].function);
      g_assert_cmpstr (name.short_name->str, ==, cases[i].short_name);
      g_assert_cmpstr (name.file->str, ==, cases[i].file);
      g_assert_cmpuint (name.line, ==, cases[i].line);
      g_assert_cmpuint (name.flags, ==, cases[i].flags);
    }
}

static void
test_junk (void)
{
  static const char *const pieces[] = { "(",       ")",    "<",     ">",     "{",     "}",
                                        "[",       "]",    "::",    ":",     ".",     "/",
                                        " ",       "\"",   "'",     "a",     "B",     "é",
                                        "1",       ",",    "\\",    "*",     "Type{", "operator",
                                        " where ", " as ", " for ", "var\"", "impl ", "_[k]" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (FlgName) name;

  flg_name_init (&name);
  for (guint i = 0; i < 200000; i++)
    {
      g_string_truncate (text, 0);
      for (int n = g_rand_int_range (rand, 1, 12); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);

      flg_name_parse (&name, text->str);
      g_assert_cmpuint (name.function->len, >, 0);
      g_assert_cmpuint (name.short_name->len, >, 0);
      g_assert_true (g_utf8_validate_len (name.function->str, name.function->len, NULL));
      g_assert_true (g_utf8_validate_len (name.short_name->str, name.short_name->len, NULL));
      g_assert_true (g_utf8_validate_len (name.module->str, name.module->len, NULL));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_data_func ("/name/julia", julia_cases, test_cases);
  g_test_add_data_func ("/name/cpp", cpp_cases, test_cases);
  g_test_add_data_func ("/name/rust", rust_cases, test_cases);
  g_test_add_data_func ("/name/go", go_cases, test_cases);
  g_test_add_data_func ("/name/other", other_cases, test_cases);
  g_test_add_func ("/name/places-and-flags", test_places_and_flags);
  g_test_add_func ("/name/junk", test_junk);
  return g_test_run ();
}
