#include "config.h"

#include <locale.h>

#include "flg-application.h"
#include "flg-paths.h"

int
main (int argc, char **argv)
{
  g_autoptr (FlgApplication) application = NULL;

  setlocale (LC_ALL, "");
  flg_paths_bind_translations ();
  g_set_application_name ("Flameglass");

  application = flg_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
