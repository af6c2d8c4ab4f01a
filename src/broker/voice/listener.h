#pragma once

#include "broker/voice/audio/sound.h"
#include "broker/voice/audio/soundlink.h"
#include "protocol/listening.h"

namespace cere {
class Settings;
}

namespace cere::voice {

/// Push to talk. The microphone is open only from `start()` until `finish()`, `dismiss()` or the limit.
class Listener : public QObject {
    Q_OBJECT
public:
    explicit Listener(const Settings& settings);

    const protocol::Listening& status() const { return m_status; }
    bool isRecording() const { return m_microphone != nullptr; }

    Result<protocol::Listening> start();
    Result<protocol::Listening> finish();
    protocol::Listening dismiss();
    /// Returns when no transcriber runs any more.
    Task<bool> shutDown();

signals:
    void changed(const cere::protocol::Listening& status);

private:
    void takeSamples();
    void handleDeadline();
    Task<> transcribe(QString problem);
    void closeMicrophone();
    void become(protocol::Listening status);

    const Settings& m_settings;
    protocol::Listening m_status;
    std::unique_ptr<SoundLink> m_microphone;
    Sound m_recording;
    qsizetype m_metered = 0;
    qint64 m_peak = 0;
    QTimer m_deadline;
    std::stop_source m_stop{std::nostopstate};
    std::optional<Promise<bool>> m_transcribed;
};

} // namespace cere::voice
