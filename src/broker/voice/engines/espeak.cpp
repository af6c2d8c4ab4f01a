#include "broker/settings/settings.h"
#include "broker/voice/engines/engine.h"
#include "broker/voice/setup/job.h"
#include "protocol/voicesettings.h"

namespace cere::voice {
namespace {

/// It starts in a few milliseconds, so each phrase gets its own process.
class Espeak : public Engine {
public:
    explicit Espeak(const Settings& settings) : m_settings(settings) {}

    Result<void> check() const override {
        const auto found = findProgram(program(), u"Install it or speech-dispatcher, or set up Piper in "
                                                  "Settings > Voice or with `cere voice install piper`."_s);
        return found ? Result<void>{} : fail(found.error());
    }

    Task<Result<void>> speak(Phrase phrase, std::stop_token stop) override {
        constexpr int usualWordsPerMinute = 175;
        constexpr auto utf8 = "-b1"_L1;
        QStringList arguments{u"--stdin"_s, u"--stdout"_s, utf8,
                              u"-s%1"_s.arg(qRound(usualWordsPerMinute * phrase.speed))};
        if (const auto voice = m_settings.get(settings::espeakVoice); !voice.isEmpty())
            arguments << u"-v"_s << voice;
        const auto wav = co_await runJob({.name = program(),
                                          .launch = {program(), arguments},
                                          .input = phrase.text.toUtf8() + '\n',
                                          .limit = 30s},
                                         stop);
        const auto sound = wav ? readWav(wav->bytes) : fail(wav.error());
        if (!sound)
            co_return fail(sound.error());
        phrase.onSound(*sound);
        co_return {};
    }

    Task<Result<protocol::VoiceList>> voices() override {
        if (const auto ready = check(); !ready)
            co_return fail(ready.error());
        const auto table =
            co_await runJob({.name = program(), .launch = {program(), {u"--voices"_s}}, .limit = 10s});
        if (!table)
            co_return fail(table.error());
        protocol::VoiceList list;
        for (const auto& row : QString::fromUtf8(table->bytes).split(u'\n', Qt::SkipEmptyParts).mid(1)) {
            const auto cells = row.split(u' ', Qt::SkipEmptyParts);
            const auto name = cells.value(3).replace(u'_', u' ');
            list.voices.append({.id = cells.value(1) + "+f3"_L1, .label = name + ", female"_L1});
            list.voices.append({.id = cells.value(1), .label = name + ", male"_L1});
        }
        co_return list;
    }

private:
    static QString program() { return u"espeak-ng"_s; }

    const Settings& m_settings;
};

} // namespace

std::unique_ptr<Engine> makeEspeak(const Settings& settings) {
    return std::make_unique<Espeak>(settings);
}

} // namespace cere::voice
