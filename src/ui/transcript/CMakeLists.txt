cere_qml_module(cere_ui_transcript Cere.Transcript
    LINKS cere_ui_link cere_ui_markdown
    IMPORTS Cere.Controls Cere.Link Cere.Markdown)
