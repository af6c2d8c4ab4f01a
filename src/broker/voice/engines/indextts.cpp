#include "broker/settings/settings.h"
#include "broker/voice/engines/workerengine.h"
#include "protocol/voicesettings.h"

namespace cere::voice {
namespace {

class IndexTts : public WorkerEngine {
public:
    /// Without a graphics card, it needs minutes.
    explicit IndexTts(const Settings& settings)
        : WorkerEngine(protocol::SpeechEngine::Indextts, u"IndexTTS"_s, 15min), m_settings(settings) {}

    Task<Result<protocol::VoiceList>> voices() override {
        const auto installed = library().hasRuntime() ? foldersIn(library().models()) : QStringList{};
        protocol::VoiceList list{
            .models = {
                {.id = u"2.5"_s, .label = u"Five languages"_s, .installed = installed.contains("2.5"_L1)},
                {.id = u"2"_s, .label = u"English and Chinese"_s, .installed = installed.contains("2"_L1)}}};
        for (const auto& name : foldersIn(library().ownVoices()))
            list.voices.append({.id = name, .label = u"Your own"_s});
        co_return list;
    }

private:
    Result<Work> work() const override {
        const auto checkpoint = m_settings.get(settings::indexCheckpoint);
        if (!foldersIn(library().models()).contains(checkpoint))
            return fail(notSetUp());
        const auto profile = m_settings.get(settings::indexVoice);
        if (!foldersIn(library().ownVoices()).contains(profile)) {
            return fail(ErrorCode::Unavailable,
                        u"IndexTTS needs a recording of the voice to clone. Add one in "
                        "Settings > Voice, or with `cere voice add indextts FILE`."_s);
        }
        const auto recording =
            QDir{library().ownVoices() + u'/' + profile}.entryInfoList(QDir::Files).value(0);
        return Work{.arguments = {library().models() + u'/' + checkpoint},
                    .options = {{u"recording"_s, recording.filePath()},
                                {u"language"_s, m_settings.get(settings::indexLanguage)}}};
    }

    const Settings& m_settings;
};

} // namespace

std::unique_ptr<Engine> makeIndexTts(const Settings& settings) {
    return std::make_unique<IndexTts>(settings);
}

} // namespace cere::voice
