#pragma once

#include "base/async.h"
#include "protocol/voice.h"

namespace cere::voice {

/// Where one engine's runtime, models and voices lie on disk. Each model or voice is a folder, which is
/// renamed into place when it is whole.
class Library {
public:
    explicit Library(protocol::SpeechEngine engine) : m_engine(engine) {}

    /// Holds all that can be downloaded again.
    QString root() const;
    QString runtime() const { return root() + "/runtime"_L1; }
    QString python() const { return runtime() + "/.venv/bin/python"_L1; }
    QString models() const { return root() + "/models"_L1; }
    QString downloads() const { return root() + "/downloads"_L1; }
    /// What the user added, which may be their only copy.
    QString ownVoices() const;

    /// False too once the system's Python has moved on to a version that cannot load the runtime's packages.
    bool hasRuntime() const;
    Result<void> markRuntimeReady() const;

    /// Copies Piper's model with its configuration, or a recording for IndexTTS. Gives the voice's name.
    Task<Result<QString>> add(QString file, QString name) const;
    /// Deletes one voice or model, or with no name everything under `root()`.
    Task<Result<void>> remove(QString name) const;

private:
    QString readyMark() const;

    protocol::SpeechEngine m_engine;
};

/// The name of Piper's model in its folder. Its configuration has `.json` added.
inline constexpr QLatin1StringView piperModelFile{"model.onnx"};

QStringList foldersIn(const QString& parent);
Task<bool> removeTree(QString path);

} // namespace cere::voice
