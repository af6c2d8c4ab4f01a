cere_qml_module(cere_ui_library Cere.Library LINKS cere_ui_chat IMPORTS Cere.Controls Cere.Link)
