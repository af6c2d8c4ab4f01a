#pragma once

#include "base/async.h"
#include "broker/voice/audio/sound.h"
#include "protocol/voice.h"

namespace cere {
class Keys;
class Settings;
} // namespace cere

namespace cere::voice {

struct Phrase {
    QString text;     ///< One line from `speakable()`, so it holds no markup.
    double speed = 1; ///< From 0.5 to 2.
    std::function<void(const Sound&)> onSound;
    /// From an engine that plays its own sound, when that starts.
    std::function<void()> onAudible;
};

/// Turns a phrase into speech. An engine holds nothing until it is used, and lives as long as the broker.
class Engine {
public:
    virtual ~Engine() = default;

    /// Says what is missing. It starts nothing, and asks no server.
    virtual Result<void> check() const = 0;
    /// Whether something that Cere can download is missing.
    virtual bool needsSetup() const { return false; }
    /// The next phrase may be given as soon as a stop was requested for this one.
    virtual Task<Result<void>> speak(Phrase phrase, std::stop_token stop) = 0;
    virtual Task<Result<protocol::VoiceList>> voices() = 0;

    /// Speech is likely soon.
    virtual void load() {}
    virtual bool isLoaded() const { return false; }
    /// Gives whether its processes are known to have ended.
    virtual Task<bool> unload() { co_return true; }
};

std::unique_ptr<Engine> makeSpeechDispatcher(const Settings& settings);
std::unique_ptr<Engine> makeEspeak(const Settings& settings);
std::unique_ptr<Engine> makePiper(const Settings& settings);
std::unique_ptr<Engine> makeElevenLabs(const Settings& settings, Keys& keys);
std::unique_ptr<Engine> makeIndexTts(const Settings& settings);

/// The name under which `Keys` has ElevenLabs' key.
inline constexpr QLatin1StringView elevenLabsKey{"elevenlabs"};

} // namespace cere::voice
