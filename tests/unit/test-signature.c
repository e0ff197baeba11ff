#include "flg-signature.h"

static const struct
{
  const char *text;
  gsize max_chars;
  const char *folded;
} cases[] = {
  { "f(::A{B{Int64}}, ::C{Bool})", 27, "f(::A{B{Int64}}, ::C{Bool})" },
  { "f(::A{B{Int64}}, ::C{Bool})", 26, "f(::A{B{…}}, ::C{Bool})" },
  { "f(::A{B{Int64}}, ::C{Bool})", 22, "f(::A{B{…}}, ::C{…})" },
  { "f(::A{B{Int64}}, ::C{Bool})", 17, "f(::A{…}, ::C{…})" },
  { "f(::A{B{Int64}}, ::C{Bool})", 4, "f(:…" },
  { "<(::A{T} where T<:Real, ::B{>:Int})", 33, "<(::A{T} where T<:Real, ::B{…})" },
  { "(::var\"#1#2\"{Float64})()", 20, "(::var\"#1#2\"{…})()" },
  { "std::vector<std::pair<int, int>>::operator<<", 30, "std::vector<…>::operator<<" },
  { "operator< <long>", 15, "operator< <lon…" },
  { "<Map<fn() -> u8> as Iterator>::fold::<usize>", 32, "<Map<…> as Iterator>::fold::<…>" },
  { "main.(*Tree[go.shape.string]).Insert", 30, "main.(*Tree[…]).Insert" },
  { "a\nb\033c\302\233d", 10, "a b c d" },
  { "αβγδ{{{", 3, "αβ…" },
  { "abc", 0, "" },
  { "f(::Tuple{String, Type, String, Any}, ::Int)", 36, "f(::Tuple{String, Type, …}, ::Int)" },
  { "f(::Tuple{String, Type, String, Any}, ::Int)", 33, "f(::Tuple{String, …}, ::Int)" },
  { "f(::Tuple{Pair{A, B}, String, String}, ::Int)", 36, "f(::Tuple{…}, ::Int)" },
};

static void
test_shortening (void)
{
  const char *text = "Base.f(::Base.Sort.Small{Main.A}, ::Float64)";
  g_autofree char *whole = flg_signature_shorten (text, 100);
  g_autofree char *julia = flg_signature_shorten (text, 40);
  g_autofree char *cpp = flg_signature_shorten ("std::sort<std::vector<ns::T>::iterator>", 35);

  g_assert_cmpstr (whole, ==, text);
  g_assert_cmpstr (julia, ==, "Base.f(::Small{A}, ::Float64)");
  g_assert_cmpstr (cpp, ==, "std::sort<vector<T>::iterator>");
}

static void
test_folding (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *folded = flg_signature_fold (cases[i].text, cases[i].max_chars);

      g_assert_cmpstr (folded, ==, cases[i].folded);
    }
}

static void
test_every_width_fits (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (gsize width = 0; width < 50; width++)
      {
        g_autofree char *folded = flg_signature_fold (cases[i].text, width);

        g_assert_true (g_utf8_validate (folded, -1, NULL));
        g_assert_cmpuint (g_utf8_strlen (folded, -1), <=, width);
      }
}

static void
test_deep_nesting (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *folded = NULL;

  for (guint i = 0; i < 400000; i++)
    g_string_append (text, i < 200000 ? "A{" : "}");
  folded = flg_signature_fold (text->str, 8);
  g_assert_cmpstr (folded, ==, "A{A{…}}");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/signature/folding", test_folding);
  g_test_add_func ("/signature/every-width-fits", test_every_width_fits);
  g_test_add_func ("/signature/deep-nesting", test_deep_nesting);
  g_test_add_func ("/signature/shortening", test_shortening);
  return g_test_run ();
}
