#pragma once

#include "base/process.h"
#include "broker/voice/engines/engine.h"
#include "broker/voice/setup/library.h"

namespace cere {
class AgentProcess;
}

namespace cere::voice {

/// An engine whose model stays loaded in `speech_worker.py`, under the Python of its own runtime.
class WorkerEngine : public Engine {
public:
    Result<void> check() const override;
    bool needsSetup() const override;
    Task<Result<void>> speak(Phrase phrase, std::stop_token stop) override;
    void load() override { std::ignore = start(); }
    bool isLoaded() const override { return m_process != nullptr; }
    Task<bool> unload() override;

protected:
    struct Work {
        QStringList arguments; ///< For the worker, which is started anew when they change.
        QJsonObject options;   ///< For each phrase.
    };

    /// `patience` covers loading and one phrase.
    WorkerEngine(protocol::SpeechEngine id, QString name, std::chrono::seconds patience)
        : m_library(id), m_id(id), m_name(std::move(name)), m_patience(patience) {}

    /// What the settings ask for, or what is missing: `NotFound` if that can be downloaded.
    virtual Result<Work> work() const = 0;
    const Library& library() const { return m_library; }
    Error notSetUp() const;

private:
    struct Request {
        qint64 id = 0;
        std::function<void(const Sound&)> onSound;
        Promise<Result<void>> done;
    };

    Result<Work> start();
    void receive(const QJsonObject& frame);
    void giveUp(const QString& why);

    Library m_library;
    protocol::SpeechEngine m_id;
    QString m_name;
    std::chrono::seconds m_patience;
    AgentProcess* m_process = nullptr;
    QStringList m_arguments;
    Request m_request;
};

} // namespace cere::voice
