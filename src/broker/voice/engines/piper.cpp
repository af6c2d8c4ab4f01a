#include "broker/settings/settings.h"
#include "broker/voice/engines/workerengine.h"
#include "protocol/voicesettings.h"

namespace cere::voice {
namespace {

class Piper : public WorkerEngine {
public:
    explicit Piper(const Settings& settings)
        : WorkerEngine(protocol::SpeechEngine::Piper, u"Piper"_s, 90s), m_settings(settings) {}

    Task<Result<protocol::VoiceList>> voices() override {
        protocol::VoiceList list;
        for (const auto& name : foldersIn(library().ownVoices()))
            list.voices.append({.id = name, .label = u"Your own"_s});
        for (const auto& name : foldersIn(library().models()))
            list.voices.append({.id = name, .label = u"Downloaded"_s});
        co_return list;
    }

private:
    Result<Work> work() const override {
        const auto voice = m_settings.get(settings::piperVoice);
        for (const auto& folder : {library().ownVoices(), library().models()}) {
            if (const auto model = u"%1/%2/%3"_s.arg(folder, voice, piperModelFile); QFileInfo::exists(model))
                return Work{.arguments = {model},
                            .options = {{u"speaker"_s, m_settings.get(settings::piperSpeaker)}}};
        }
        return fail(ErrorCode::NotFound,
                    u"Piper's voice “%1” is not installed. Download it in Settings > Voice, or "
                    "with `cere voice install piper`."_s.arg(voice));
    }

    const Settings& m_settings;
};

} // namespace

std::unique_ptr<Engine> makePiper(const Settings& settings) {
    return std::make_unique<Piper>(settings);
}

} // namespace cere::voice
