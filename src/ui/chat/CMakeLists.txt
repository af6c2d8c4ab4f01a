cere_qml_module(cere_ui_chat Cere.Chat
    LINKS cere_ui_transcript cere_ui_companion cere_ui_requests
    IMPORTS Cere.Controls Cere.Link Cere.Companion Cere.Requests Cere.Markdown Cere.Transcript)
