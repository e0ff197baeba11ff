<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flameglass/Flameglass">
    <file>flg-call-tree.ui</file>
    <file>flg-calls-page.ui</file>
    <file>flg-chips.ui</file>
    <file>flg-comparison-bar.ui</file>
    <file>flg-details.ui</file>
    <file>flg-invalidations-panel.ui</file>
    <file>flg-export-dialog.ui</file>
    <file>flg-export-preview.ui</file>
    <file>flg-finding-bar.ui</file>
    <file>flg-finding-row.ui</file>
    <file>flg-findings-panel.ui</file>
    <file>flg-lane-chooser.ui</file>
    <file>flg-overview.ui</file>
    <file>flg-preferences.ui</file>
    <file>flg-recent-list.ui</file>
    <file>flg-search-bar.ui</file>
    <file>flg-source-page.ui</file>
    <file>flg-specialization-panel.ui</file>
    <file>flg-start-page.ui</file>
    <file>flg-suggestion-bar.ui</file>
    <file>flg-tidy-button.ui</file>
    <file>flg-toolbar.ui</file>
    <file>flg-triggers-panel.ui</file>
    <file>flg-url-dialog.ui</file>
    <file>flg-window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/org.flameglass.Flameglass.svg">icons/hicolor/scalable/apps/org.flameglass.Flameglass.svg</file>
  </gresource>
</gresources>
