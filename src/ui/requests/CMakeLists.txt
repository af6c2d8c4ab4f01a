cere_qml_module(cere_ui_requests Cere.Requests LINKS cere_ui_link IMPORTS Cere.Controls)
