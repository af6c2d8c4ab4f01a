cere_qml_module(cere_ui_personality Cere.Personality LINKS cere_ui_link IMPORTS Cere.Controls)
