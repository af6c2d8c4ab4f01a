#pragma once

#include "ui/link/extensions.h"
#include "ui/voice/dictation.h"
#include "ui/voice/speechcontrol.h"

namespace cere::ui {

class ChatSession;
class ProviderStore;
class SettingStore;

/// Voice as the chat page sees it.
class VoiceView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(cere::ui::SpeechControl* speech READ speech CONSTANT)
    Q_PROPERTY(cere::ui::Dictation* dictation READ dictation CONSTANT)
public:
    VoiceView(BrokerLink& link, Extensions& extensions)
        : QObject(&extensions), m_extensions(extensions), m_speech(link, this), m_dictation(link, this) {}

    SpeechControl* speech() { return &m_speech; }
    Dictation* dictation() { return &m_dictation; }

    Q_INVOKABLE void openSettings(const QString& section) { emit m_extensions.settingRequested(section); }

private:
    Extensions& m_extensions;
    SpeechControl m_speech;
    Dictation m_dictation;
};

/// `showWindow` makes sure that the user has one of Cere's windows before them.
void mountVoice(Extensions& extensions, BrokerLink& link, ChatSession& chat, const SettingStore& settings,
                const ProviderStore& providers, std::function<void()> showWindow);

} // namespace cere::ui
