#include "broker/voice/engines/engines.h"

#include "broker/settings/settings.h"
#include "broker/voice/audio/soundlink.h"
#include "protocol/voicesettings.h"

namespace cere::voice {

using protocol::SpeechEngine;

Engines::Engines(const Settings& settings, Keys& keys)
    : m_settings(settings),
      m_engines{makeSpeechDispatcher(settings), makeEspeak(settings), makePiper(settings),
                makeElevenLabs(settings, keys), makeIndexTts(settings)} {
    m_idle.setSingleShot(true);
    m_idle.callOnTimeout([this] { unloadAll(); });
}

SpeechEngine Engines::choose(Needs needs) const {
    const auto chosen = json::enumNamed<SpeechEngine>(m_settings.get(settings::voiceEngine));
    if (chosen && (!needs.local || chosen != SpeechEngine::Elevenlabs))
        return *chosen;
    if (needs.samples || SoundLink::check()) {
        for (const auto id : {SpeechEngine::Piper, SpeechEngine::Espeak}) {
            if ((*this)[id].check())
                return id;
        }
    }
    return !needs.samples && (*this)[SpeechEngine::Speechd].check() ? SpeechEngine::Speechd
                                                                    : SpeechEngine::Espeak;
}

Result<void> Engines::check(Needs needs) const {
    const auto id = choose(needs);
    if (id == SpeechEngine::Speechd && needs.samples) {
        return fail(ErrorCode::InvalidParams,
                    u"Speech Dispatcher cannot write a file. Choose another engine in Settings > Voice."_s);
    }
    auto ready = (*this)[id].check();
    if (!ready && needs.local && choose() != id)
        ready.error().message.prepend("This conversation is not read out by ElevenLabs, and "_L1);
    return !ready || needs.samples || id == SpeechEngine::Speechd ? ready : SoundLink::check();
}

Result<Engine*> Engines::use(Needs needs) {
    if (const auto ready = check(needs); !ready)
        return fail(ready.error());
    m_idle.stop();
    auto* chosen = &(*this)[choose(needs)];
    for (const auto& engine : m_engines) {
        if (engine.get() != chosen && engine->isLoaded())
            engine->unload();
    }
    return chosen;
}

void Engines::rest() {
    if (anyLoaded() && !m_idle.isActive())
        m_idle.start(std::chrono::seconds{m_settings.get(settings::voiceIdleSeconds)});
}

bool Engines::anyLoaded() const {
    return std::ranges::any_of(m_engines, [](const auto& engine) { return engine->isLoaded(); });
}

Task<bool> Engines::unloadAll() {
    m_idle.stop();
    std::vector<Task<bool>> unloads;
    unloads.reserve(m_engines.size());
    for (const auto& engine : m_engines)
        unloads.push_back(engine->unload());
    return allSucceed(std::move(unloads));
}

} // namespace cere::voice
