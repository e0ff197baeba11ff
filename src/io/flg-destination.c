/* GIO's own replacing writes a new file in place, and commits what it has after a failed write. */

#include "config.h"

#include "flg-destination.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#define MAX_LINKS 40

/* The paths of all drafts so far. The list only grows, so that a signal handler can walk it at any
 * moment, and no name is used twice. */
static GSList *drafts;
G_LOCK_DEFINE_STATIC (drafts);

static int stream_flags = O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC;

void
flg_destination_refuse_unread_pipes (void)
{
  stream_flags |= O_NONBLOCK;
}

static void
remove_drafts_and_die (int number)
{
  for (GSList *each = g_atomic_pointer_get (&drafts); each != NULL; each = each->next)
    unlink (each->data);
  signal (number, SIG_DFL);
  raise (number);
}

/* A signal that the program handles, or ignores as under nohup, is left alone. */
static void
catch_fatal_signals (void)
{
  static const int numbers[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ };
  struct sigaction old;

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (sigaction (numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
      signal (numbers[i], remove_drafts_and_die);
}

/* Returns (transfer none) a new path, which an interrupt will remove. */
static const char *
name_draft (const char *target)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *unique = g_uuid_string_random ();
  char *path = g_strconcat (folder, "/.flameglass-", unique, NULL);

  G_LOCK (drafts);
  g_atomic_pointer_set (&drafts, g_slist_prepend (drafts, path));
  catch_fatal_signals ();
  G_UNLOCK (drafts);
  return path;
}

static gboolean
fail (GError **error, int number, const char *cause)
{
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (number),
                       cause != NULL ? cause : g_strerror (number));
  return FALSE;
}

static gboolean
adopt (FlgDestination *self, int fd, GError **error)
{
  self->fd = fd;
  return fd >= 0 || fail (error, errno, NULL);
}

/* An entry of /proc/PID/fd stands for an open file, and not for the path that it seems to hold. */
static gboolean
is_descriptor (const char *path)
{
  GStatBuf link, descriptors;

  return g_lstat (path, &link) == 0 && g_stat ("/proc/self/fd", &descriptors) == 0
         && link.st_dev == descriptors.st_dev;
}

/* Unlike realpath(), this arrives at a file that does not exist yet. */
static char *
follow_links (const char *path)
{
  char *target = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS && !is_descriptor (target); i++)
    {
      g_autofree char *next = g_file_read_link (target, NULL);
      g_autofree char *folder = g_path_get_dirname (target);

      if (next == NULL)
        break;
      g_free (target);
      target = g_path_is_absolute (next) ? g_strdup (next) : g_build_filename (folder, next, NULL);
    }
  return target;
}

static gboolean
is_open_as (int fd, const GStatBuf *file)
{
  GStatBuf open_file;

  return fstat (fd, &open_file) == 0 && open_file.st_dev == file->st_dev
         && open_file.st_ino == file->st_ino;
}

/* Returns the descriptor of this process that @target stands for, or -1. Writing through it keeps
 * the position that the shell shares. */
static int
find_descriptor (const char *target, const GStatBuf *file)
{
  g_autofree char *name = g_path_get_basename (target);
  guint64 fd;

  if (is_descriptor (target) && g_ascii_string_to_unsigned (name, 10, 0, G_MAXINT, &fd, NULL)
      && is_open_as ((int) fd, file))
    return (int) fd;
  return is_open_as (STDOUT_FILENO, file) ? STDOUT_FILENO : -1;
}

static gboolean
open_draft (FlgDestination *self, const GStatBuf *old, GError **error)
{
  self->draft = name_draft (self->target);
  if (!adopt (self,
              g_open (self->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : 0666),
              error))
    return FALSE;

  /* Only root may give a file away, and not every file system has permissions. */
  if (old != NULL && fchown (self->fd, geteuid () == 0 ? old->st_uid : (uid_t) -1, old->st_gid) < 0)
    g_debug ("%s gets a new owner or group", self->target);
  if (old != NULL)
    fchmod (self->fd, old->st_mode & 0777);
  return TRUE;
}

gboolean
flg_destination_open (FlgDestination *self, const char *path, GError **error)
{
  GStatBuf old;
  int fd;

  *self = (FlgDestination){ .fd = -1, .target = path != NULL ? follow_links (path) : NULL };
  if (path == NULL)
    return adopt (self, fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), error);
  if (g_stat (path, &old) < 0)
    return errno == ENOENT ? open_draft (self, NULL, error) : fail (error, errno, NULL);
  if (S_ISBLK (old.st_mode))
    return fail (error, EPERM, _ ("this is a disk, not a file"));
  if ((fd = find_descriptor (self->target, &old)) >= 0)
    return adopt (self, fcntl (fd, F_DUPFD_CLOEXEC, 0), error);

  /* Neither root nor a rename would be stopped by the file's permissions. */
  if ((old.st_mode & 0222) == 0)
    return fail (error, EACCES, _ ("the file is write-protected"));
  if (S_ISREG (old.st_mode) && !is_descriptor (self->target))
    return g_access (path, W_OK) == 0 ? open_draft (self, &old, error) : fail (error, errno, NULL);

  fd = g_open (path, stream_flags, 0);
  if (fd < 0 && errno == ENXIO && S_ISFIFO (old.st_mode))
    return fail (error, EPIPE, _ ("no program is reading from this pipe"));
  return adopt (self, fd, error);
}

gboolean
flg_destination_publish (FlgDestination *self, GError **error)
{
  if (self->draft != NULL && (g_fsync (self->fd) < 0 || g_rename (self->draft, self->target) < 0))
    return fail (error, errno, NULL);
  self->draft = NULL;
  return TRUE;
}

void
flg_destination_clear (FlgDestination *self)
{
  if (self->draft != NULL)
    g_unlink (self->draft);
  if (self->fd >= 0)
    g_close (self->fd, NULL);
  g_free (self->target);
}
