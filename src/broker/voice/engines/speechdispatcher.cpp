#include "broker/settings/settings.h"
#include "broker/voice/engines/engine.h"
#include "broker/voice/engines/ssip.h"
#include "broker/voice/setup/job.h"
#include "protocol/voicesettings.h"

#include <cmath>

namespace cere::voice {
namespace {

/// It plays its own sound. Each phrase has its own connection, so nothing is held in between.
class SpeechDispatcher : public Engine {
public:
    explicit SpeechDispatcher(const Settings& settings) : m_settings(settings) {}

    Result<void> check() const override {
        const auto found = findProgram(u"speech-dispatcher"_s, u"Install it, or choose another engine."_s);
        return found || QFileInfo::exists(Ssip::socketPath()) ? Result<void>{} : fail(found.error());
    }

    Task<Result<void>> speak(Phrase phrase, std::stop_token stop) override {
        Ssip server;
        if (const auto opened = co_await server.open(); !opened)
            co_return opened;
        for (const auto& command : preparation(phrase)) {
            if (const auto reply = co_await server.ask(command); !reply)
                co_return fail(reply.error());
        }
        if (stop.stop_requested())
            co_return {};
        // The space keeps a dot at the start from meaning anything.
        server.send(u" %1\r\n."_s.arg(phrase.text));
        const std::stop_callback onStop{stop, [&server] { server.send(u"CANCEL self"_s); }};
        // A screen reader may be speaking first.
        for (auto limit = 20s;;) {
            const auto event = co_await server.receive(limit);
            if (!event) {
                server.send(u"CANCEL self"_s);
                co_return fail(event.error());
            }
            if (event->code == ended || event->code == cancelled)
                co_return {};
            if (event->code == began) {
                // With no sound output it begins and never ends. This is twice its slowest speech.
                limit = 8s + (phrase.text.size() * 1s / 4);
                phrase.onAudible();
            }
        }
    }

    Task<Result<protocol::VoiceList>> voices() override {
        if (const auto ready = check(); !ready)
            co_return fail(ready.error());
        Ssip server;
        const auto opened = co_await server.open();
        const auto reply = opened ? co_await server.ask(u"LIST SYNTHESIS_VOICES"_s) : fail(opened.error());
        if (!reply)
            co_return fail(reply.error());
        protocol::VoiceList list;
        for (const auto& row : reply->data) {
            // espeak-ng offers a hundred variants of each language. One can still be named in the setting.
            if (const auto name = row.section(u'\t', 0, 0); !name.contains(u'+'))
                list.voices.append({.id = name, .label = row.section(u'\t', 1, 1)});
        }
        co_return list;
    }

private:
    enum Event { began = 701, ended, cancelled };

    QStringList preparation(const Phrase& phrase) const {
        QStringList commands{u"SET self CLIENT_NAME user:cere:speech"_s, u"SET self NOTIFICATION all on"_s,
                             u"SET self SSML_MODE off"_s};
        // At the usual speed, the user's own default holds.
        if (const int rate = qRound(100 * std::log2(phrase.speed)); rate != 0)
            commands.append(u"SET self RATE %1"_s.arg(rate));
        if (const auto voice = m_settings.get(settings::speechdVoice); !voice.isEmpty())
            commands.append("SET self SYNTHESIS_VOICE "_L1 + voice);
        return commands << u"SPEAK"_s;
    }

    const Settings& m_settings;
};

} // namespace

std::unique_ptr<Engine> makeSpeechDispatcher(const Settings& settings) {
    return std::make_unique<SpeechDispatcher>(settings);
}

} // namespace cere::voice
