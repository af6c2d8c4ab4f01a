cere_qml_module(cere_ui_web Cere.Web LINKS cere_ui_chat IMPORTS Cere.Controls)
