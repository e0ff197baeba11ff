#include "config.h"

#include <locale.h>

#include "flg-application.h"
#include "flg-paths.h"
#include "flg-types.h"

int
main (int argc, char **argv)
{
  g_autoptr (FlgApplication) application = NULL;

  setlocale (LC_ALL, "");
  gtk_disable_setlocale (); /* by the time that GTK would set it again, a thread is reading */
  flg_paths_bind_translations ();
  flg_prepare_number_parsing ();
  g_set_application_name ("Flameglass");

  application = flg_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
