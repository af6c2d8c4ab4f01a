cere_qml_module(cere_ui_link Cere.Link LINKS cere_protocol cere_ui_controls IMPORTS Cere.Controls)
