#pragma once

#include "broker/voice/setup/download.h"
#include "broker/voice/setup/job.h"
#include "protocol/voice.h"

namespace cere::voice {

/// All that a set-up will do, worked out before any of it is done.
struct Recipe {
    protocol::SpeechEngine engine;
    QString model; ///< The name of the folder that the files make.
    protocol::SetupPlan plan;
    QList<RemoteFile> files;
    QList<Job> runtimeSteps; ///< They run in the runtime's folder. Empty if it is there already.
    qint64 runtimeSpace = 0;

    qint64 downloadSize() const {
        qint64 total = 0;
        for (const auto& file : files)
            total += file.size;
        return total;
    }
};

Task<Result<Recipe>> piperRecipe(QString voice);
/// Every voice that Piper's makers publish.
Task<Result<QList<protocol::VoiceChoice>>> piperCatalogue();

Task<Result<Recipe>> indexTtsRecipe(QString checkpoint);

/// As in "60.3 MiB".
inline QString sizeInWords(qint64 bytes) {
    return QLocale::c().formattedDataSize(bytes, 1);
}

} // namespace cere::voice
