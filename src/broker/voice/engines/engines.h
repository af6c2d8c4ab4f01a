#pragma once

#include "broker/voice/engines/engine.h"

namespace cere::voice {

struct Needs {
    bool local = false;   ///< The text must not leave this computer.
    bool samples = false; ///< The sound is wanted, not its playing.
};

/// Chooses the engine for each phrase, and unloads those that fall idle.
class Engines {
public:
    Engines(const Settings& settings, Keys& keys);

    Engine& operator[](protocol::SpeechEngine id) const { return *m_engines.at(std::to_underlying(id)); }
    protocol::SpeechEngine choose(Needs needs = {}) const;
    /// The chosen engine, if it can speak. It alone stays loaded, until some time after `rest()`.
    Result<Engine*> use(Needs needs);
    Result<void> check(Needs needs = {}) const;
    void rest();

    bool anyLoaded() const;
    Task<bool> unloadAll();

private:
    const Settings& m_settings;
    std::array<std::unique_ptr<Engine>, 5> m_engines; ///< In the order of `SpeechEngine`.
    QTimer m_idle;
};

} // namespace cere::voice
