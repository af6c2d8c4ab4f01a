#pragma once

#include "broker/voice/setup/installer.h"
#include "broker/voice/speaker.h"

namespace cere::voice {

/// Lists, installs, adds and removes voices, and puts each new one to use.
class VoiceSetup : public QObject {
    Q_OBJECT
public:
    VoiceSetup(Settings& settings, Engines& engines, Speaker& speaker)
        : m_settings(settings), m_engines(engines), m_speaker(speaker) {}

    Installer& installer() { return m_installer; }

    Task<Result<protocol::VoiceList>> list(protocol::VoicesParams params);
    Task<Result<protocol::SetupPlan>> plan(protocol::SetupRef ref);
    Task<Result<void>> install(protocol::InstallParams params);
    Task<Result<protocol::VoiceChoice>> add(protocol::AddVoiceParams params);
    Task<Result<void>> remove(protocol::SetupRef ref);

signals:
    void changed(const cere::rpc::Nothing& nothing);

private:
    Task<Result<Recipe>> recipeFor(protocol::SetupRef ref) const;
    Task<> follow(Recipe recipe);
    Task<Result<void>> choose(const char* key, QString value);

    Settings& m_settings;
    Engines& m_engines;
    Speaker& m_speaker;
    Installer m_installer;
};

} // namespace cere::voice
