#include "ui/voice/voiceview.h"

#include "protocol/voicesettings.h"
#include "ui/chat/chatsession.h"
#include "ui/voice/engineform.h"
#include "ui/voice/spokenproviders.h"

namespace cere::ui {
namespace {

QList<PaletteEntry> voicePaletteEntries(VoiceView* view) {
    auto* speech = view->speech();
    auto* dictation = view->dictation();
    QList<PaletteEntry> entries{{.id = u"voice.listen"_s,
                                 .title = dictation->isRecording() ? VoiceView::tr("Finish recording")
                                                                   : VoiceView::tr("Push to talk"),
                                 .icon = u"mic"_s,
                                 .keywords = u"voice dictate microphone listen"_s,
                                 .run = [dictation] { dictation->toggle(); }},
                                {.id = u"voice.test"_s,
                                 .title = VoiceView::tr("Test her voice"),
                                 .icon = u"speaker"_s,
                                 .keywords = u"tts-test speech"_s,
                                 .run = [speech] { speech->test(); }}};
    if (speech->isBusy()) {
        entries.prepend({.id = u"voice.stop"_s,
                         .title = VoiceView::tr("Stop speaking"),
                         .icon = u"stop"_s,
                         .keywords = u"voice speech silence"_s,
                         .run = [speech] { speech->stop(); }});
    }
    return entries;
}

void mountReadingAloud(Extensions& extensions, SpeechControl* speech) {
    extensions.addMessageAction({.label = VoiceView::tr("Read aloud"),
                                 .icon = u"speaker"_s,
                                 .run = [speech](const auto& message, const QString& selection) {
                                     speech->read(message, selection);
                                 }});
    extensions.addMessageAction(
        {.label = VoiceView::tr("Stop reading"),
         .icon = u"stop"_s,
         .appliesTo = [speech](const protocol::Message& message) { return speech->isReading(message.id); },
         .run = [speech](const auto&, const auto&) { speech->stop(); }});
}

} // namespace

void mountVoice(Extensions& extensions, BrokerLink& link, ChatSession& chat, const SettingStore& settings,
                const ProviderStore& providers, std::function<void()> showWindow) {
    auto* view = new VoiceView{link, extensions};
    const auto lasting = [view](QObject*) { return view; };
    extensions.addComposerButton({u"Cere/Voice/VoiceButtons"_s, lasting});
    extensions.addChatBar({u"Cere/Voice/VoiceBar"_s, lasting});
    extensions.addPaletteSource([view] { return voicePaletteEntries(view); });
    extensions.addComposerCommand(u"/tts-test"_s, [view] { view->speech()->test(); });
    mountReadingAloud(extensions, view->speech());

    const auto sectionOf = [](const auto& setting) { return QString::fromUtf8(setting.spec.section); };
    const auto category = QString::fromUtf8(settings::voiceEngine.spec.category);
    extensions.addSettingsCard(
        {.category = category,
         .section = sectionOf(settings::voiceEngine),
         .label = VoiceView::tr("Speech engine and voice"),
         .keywords = u"tts test piper espeak speech dispatcher elevenlabs indextts key download clone"_s,
         .replaces = EngineForm::keys(),
         .leading = true,
         .part = {u"Cere/Voice/EngineCard"_s, [&, view](QObject* owner) {
                      return new EngineForm{link, settings, *view->speech(), owner};
                  }}});
    extensions.addSettingsCard({.category = category,
                                .section = sectionOf(settings::voiceProviders),
                                .label = QString::fromUtf8(settings::voiceProviders.spec.label),
                                .keywords = u"automatic speech read aloud providers"_s,
                                .replaces = {QString::fromUtf8(settings::voiceProviders.spec.key)},
                                .leading = true,
                                .part = {u"Cere/Voice/SpokenProvidersCard"_s, [&](QObject* owner) {
                                             return new SpokenProviders{link, settings, providers, owner};
                                         }}});

    QObject::connect(view->dictation(), &Dictation::wantsAttention, view, [&extensions, showWindow] {
        emit extensions.pageRequested(u"chat"_s);
        showWindow();
    });
    QObject::connect(view->dictation(), &Dictation::accepted, view, [&chat](const QString& text) {
        chat.draft()->appendQuoted(text);
        emit chat.engaged();
    });
}

} // namespace cere::ui
