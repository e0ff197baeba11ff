#include "flg-libraries.h"

#include <string.h>

/* Lists of words, with a space on each side of every word. */

static const char julia_library[] =
    " Base Core Compiler Flameglass ArgTools Artifacts Base64 CRC32c Dates DelimitedFiles"
    " Distributed Downloads FileWatching Future InteractiveUtils JuliaSyntax"
    " JuliaSyntaxHighlighting LazyArtifacts LibCURL LibGit2 Libdl LinearAlgebra Logging Markdown"
    " Mmap NetworkOptions Pkg Printf Profile REPL Random SHA Serialization SharedArrays Sockets"
    " SparseArrays Statistics StyledStrings SuiteSparse TOML Tar Test UUIDs Unicode"
    " SnoopCompile SnoopCompileCore ";

static const char go_library[] =
    " archive bufio bytes cmp compress container context crypto database debug embed encoding"
    " errors expvar flag fmt go hash html image index internal io iter log maps math mime net os"
    " path plugin reflect regexp runtime slices sort strconv strings sync syscall testing text time"
    " unicode unique vendor weak golang.org google.golang.org ";

/* py-spy cuts the folder that Python found a module in off its path. */
static const char python_library[] =
    " abc argparse ast asyncio base64 bisect bz2 calendar codecs collections concurrent"
    " configparser contextlib copy copyreg csv ctypes dataclasses datetime decimal difflib dis"
    " email encodings enum fnmatch fractions functools genericpath gettext glob gzip hashlib heapq"
    " hmac html http importlib inspect io ipaddress json linecache locale logging lzma"
    " multiprocessing operator os pathlib pickle pkgutil platform posixpath pprint queue random re"
    " reprlib runpy selectors shutil signal site socket socketserver sqlite3 sre_compile sre_parse"
    " ssl statistics string subprocess tarfile tempfile textwrap threading tokenize traceback types"
    " typing unittest urllib uuid warnings weakref xml zipfile zipimport _collections_abc"
    " _distutils_hack _weakrefset _pytest aiohttp django fastapi flask jinja2 matplotlib numpy"
    " pandas pluggy pydantic requests scipy sklearn sqlalchemy starlette torch urllib3 werkzeug ";

/* The first word of a crate, a C++ namespace or a Java package. */
static const char scoped_library[] =
    " std core alloc hashbrown rayon crossbeam tokio futures serde regex hyper mio rand itertools"
    " parking clap tracing boost absl Eigen fmt folly google llvm tbb testing v8 V8 blink node"
    " java javax jdk sun kotlin scala ";

static const char c_library[] =
    " start start_thread clone clone3 malloc calloc realloc free cfree memcpy memmove memset memcmp"
    " strlen strcmp qsort read write open close mmap munmap syscall ";

static const char *const system_folders[] = {
  "/usr/lib", "/usr/include/", "/usr/share/", "/usr/bin/", "/usr/sbin/", "/usr/src/debug/",
  "/usr/local/lib", "/usr/local/include/", "/usr/local/go/", "/usr/local/Cellar/", "/lib/",
  "/lib64/", "/bin/", "/sbin/", "/nix/store/", "/gnu/store/", "/snap/", "/opt/homebrew/",
  "/System/", "/Library/", "/Applications/", "/rustc/", "/rust/deps/", "library/core/",
  "library/std/", "library/alloc/",
  /* What runtimes call their own sources. */
  "node:", "internal/", "native ", "self-hosted",
  "extensions::", "chrome:", "chrome-extension:", "moz-extension:", "resource:", "<frozen ",
  "<built-in", "@Base/", "@Core/", "@Compiler/", "@stdlib/", "@julialib/", "@juliasrc/", NULL
};

static const char *const library_folders[] = {
  "/share/julia/",     "/lib/julia/",       "/stdlib/v1.",   "/.julia/artifacts/",
  "/.julia/compiled/", "/Flameglass/src/",  "/lib/python2",  "/lib/python3",
  "/lib64/python3",    "/pkg/mod/",         "/.rustup/",     "/rustlib/",
  "/git/checkouts/",   "/include/c++/",     "/sysdeps/",     "/.conan/",
  "/.conan2/",         "/vcpkg_installed/", "/_deps/",       "/third_party/",
  "://cdn.",           "://cdnjs.",         "://unpkg.com/", NULL
};

/* The next part of a path names a package. */
static const char *const package_folders[] = { "node_modules/", "site-packages/", "dist-packages/",
                                               "vendor/", NULL };

static gboolean
is_listed (const char *list, const char *word, gsize length)
{
  char spaced[32];

  if (length == 0 || length + 3 > sizeof spaced || memchr (word, ' ', length) != NULL)
    return FALSE;
  g_snprintf (spaced, sizeof spaced, " %.*s ", (int) length, word);
  return strstr (list, spaced) != NULL;
}

static gboolean
starts_with_listed (const char *list, const char *text, const char *separators)
{
  return is_listed (list, text, strcspn (text, separators));
}

static const char *
skip_part (const char *path)
{
  const char *slash = strchr (path, '/');

  return slash != NULL ? slash + 1 : path + strlen (path);
}

/* Returns what follows the last @folder in @path, or NULL. */
static const char *
find_folder (const char *path, const char *folder)
{
  const char *found = strstr (path, folder) != NULL ? g_strrstr (path, folder) : NULL;

  return found != NULL && (found == path || found[-1] == '/') ? found + strlen (folder) : NULL;
}

/* A depot may have any name, but it keeps a package in packages/NAME/SLUG. */
static const char *
find_julia_package (const char *path)
{
  const char *name = find_folder (path, "packages/");
  const char *slug = name != NULL ? skip_part (name) : "";
  gsize length = strcspn (slug, "/");

  if (length != 5 || slug[length] != '/' || !g_str_has_suffix (path, ".jl"))
    return NULL;
  for (gsize i = 0; i < length; i++)
    if (!g_ascii_isalnum (slug[i]))
      return NULL;
  return name;
}

/* Returns the name of the installed package that holds @path, if its folder tells. */
static char *
dup_installed_package (const char *path)
{
  const char *name = find_julia_package (path);

  if (name != NULL)
    return g_strndup (name, strcspn (name, "/"));

  name = find_folder (path, "registry/src/");
  if (name != NULL && g_str_has_suffix (path, ".rs"))
    {
      const char *end = name = skip_part (name);

      /* The folder rayon-core-1.12.1 holds the crate rayon_core. */
      while (*end != '\0' && *end != '/' && !(end[0] == '-' && g_ascii_isdigit (end[1])))
        end++;
      return g_strdelimit (g_strndup (name, end - name), "-", '_');
    }

  for (guint i = 0; package_folders[i] != NULL; i++)
    if ((name = find_folder (path, package_folders[i])) != NULL)
      {
        const char *last = name[0] == '@' ? skip_part (name) : name;

        return g_strndup (name, last - name + strcspn (last, "/"));
      }
  return NULL;
}

static gboolean
is_go_file (const char *path)
{
  return g_str_has_suffix (path, ".go") || g_str_has_suffix (path, ".s");
}

static gboolean
is_in_library_folder (const char *path)
{
  g_autofree char *package = dup_installed_package (path);

  if (package != NULL)
    return TRUE;
  for (guint i = 0; system_folders[i] != NULL; i++)
    if (g_str_has_prefix (path, system_folders[i]))
      return TRUE;
  for (guint i = 0; library_folders[i] != NULL; i++)
    if (strstr (path, library_folders[i]) != NULL)
      return TRUE;

  /* With -trimpath, only its version tells a dependency from the main module. */
  return is_go_file (path)
         && (strstr (path, "@v") != NULL || strstr (path, "/src/runtime/") != NULL
             || strstr (path, "/src/internal/bytealg/") != NULL);
}

static gboolean
is_absolute (const char *path)
{
  return path[0] == '/' || path[0] == '~' || (g_ascii_isalpha (path[0]) && path[1] == ':')
         || strstr (path, "://") != NULL;
}

static FlgOrigin
judge_path (const char *path)
{
  if (is_in_library_folder (path))
    return FLG_ORIGIN_LIBRARY;
  if (is_absolute (path) || g_str_has_prefix (path, "REPL[") || g_str_has_prefix (path, "In["))
    return FLG_ORIGIN_MINE;

  /* These languages give a relative path from the folder in which packages lie. */
  if (is_go_file (path))
    return starts_with_listed (go_library, path, "/") ? FLG_ORIGIN_LIBRARY : FLG_ORIGIN_MINE;
  if (g_str_has_suffix (path, ".py"))
    return starts_with_listed (python_library, path, "/.") ? FLG_ORIGIN_LIBRARY : FLG_ORIGIN_MINE;
  if (path[0] == '@' && starts_with_listed (julia_library, path + 1, "/"))
    return FLG_ORIGIN_LIBRARY;
  return FLG_ORIGIN_UNKNOWN;
}

FlgOrigin
flg_origin_of_path (const char *path)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (path), "\\", '/');

  return judge_path (g_str_has_prefix (slashed, "file:///") ? slashed + strlen ("file://")
                                                            : slashed);
}

static gboolean
is_system_object (const char *name)
{
  return name[0] == '[' || strstr (name, ".so.") != NULL || g_str_has_prefix (name, "ld-")
         || g_str_has_prefix (name, "libc-") || g_str_has_prefix (name, "libpthread-")
         || g_str_has_prefix (name, "libsystem_") || g_str_has_prefix (name, "vmlinux")
         || g_str_has_prefix (name, "python3") || g_str_has_prefix (name, "libjvm")
         || g_str_has_suffix (name, ".ko");
}

FlgOrigin
flg_origin_of_module (const char *module, const char *path, gboolean is_julia)
{
  if (is_absolute (module))
    return flg_origin_of_path (module);
  if (is_system_object (module))
    return FLG_ORIGIN_LIBRARY;

  if (is_julia)
    {
      if (starts_with_listed (" Main ", module, "."))
        return FLG_ORIGIN_MINE;
      return starts_with_listed (julia_library, module, ".") || g_str_has_suffix (module, "_jll")
                 ? FLG_ORIGIN_LIBRARY
                 : FLG_ORIGIN_UNKNOWN;
    }

  if (g_str_equal (module, "main"))
    return FLG_ORIGIN_MINE;
  if ((path[0] == '\0' || is_go_file (path)) && starts_with_listed (go_library, module, "/"))
    return FLG_ORIGIN_LIBRARY;
  if (!is_go_file (path)
      && (g_str_has_prefix (module, "__") || starts_with_listed (scoped_library, module, "_./:")))
    return FLG_ORIGIN_LIBRARY;
  return FLG_ORIGIN_UNKNOWN;
}

FlgOrigin
flg_origin_of_function (const char *name)
{
  /* C reserves a leading underscore, and profilers put what is no function in brackets. */
  return name[0] == '\0' || strchr ("_[(", name[0]) != NULL || g_str_has_prefix (name, "0x")
                 || g_str_has_prefix (name, "pthread_") || g_str_has_prefix (name, "operator ")
                 || starts_with_listed (c_library, name, "@")
             ? FLG_ORIGIN_LIBRARY
             : FLG_ORIGIN_UNKNOWN;
}

/* For a method without a module. */
static char *
dup_package_of_folder (const char *path)
{
  const char *end = g_strrstr (path, "/src/"), *name = end;

  if (g_str_has_suffix (path, ".py") && !is_absolute (path) && strchr (path, '/') != NULL
      && path[0] != '.')
    return g_strndup (path, strcspn (path, "/"));
  if (end == NULL || !g_str_has_suffix (path, ".jl"))
    return NULL;

  while (name > path && name[-1] != '/' && name[-1] != '@')
    name--;
  return g_ascii_isupper (*name) ? g_strndup (name, strcspn (name, "./")) : NULL;
}

char *
flg_find_package (const char *module, const char *path)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (path), "\\", '/');
  char *installed = is_go_file (path) ? NULL : dup_installed_package (slashed);
  gboolean is_nested = g_ascii_isupper (module[0]) && strchr (module, '/') == NULL;

  if (installed != NULL)
    return installed;
  if (module[0] == '\0')
    return dup_package_of_folder (slashed);

  /* Julia reports an extension as `Parent → Extension`. Its modules begin with a capital. */
  return g_strndup (module, is_nested ? strcspn (module, ". ") : strlen (module));
}
