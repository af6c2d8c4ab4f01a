cere_qml_module(cere_ui_markdown Cere.Markdown LINKS cere_ui_controls PkgConfig::Md4c IMPORTS Cere.Controls)
