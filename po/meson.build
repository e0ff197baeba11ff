# build-aux/translations maintains the template and merges it.
translations = i18n.gettext(meson.project_name(), preset: 'glib')[0]
