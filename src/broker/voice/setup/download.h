#pragma once

#include "base/async.h"

#include <QCryptographicHash>
#include <QUrl>

namespace cere::voice {

struct RemoteFile {
    QUrl url;
    QString name; ///< Its path within the model's folder.
    qint64 size = 0;
    QCryptographicHash::Algorithm algorithm = QCryptographicHash::Sha256;
    QByteArray digest;       ///< In hexadecimal.
    QByteArray hashedPrefix; ///< Git hashes a header before the content.
};

/// Makes `path` a checked copy of `file`, going on from what is there. A broken transfer keeps what arrived,
/// and a wrong checksum deletes it. `onProgress` takes the bytes so far.
Task<Result<void>> download(RemoteFile file, QString path, std::function<void(qint64)> onProgress,
                            std::stop_token stop);

/// A path at Hugging Face, or at the mirror that `HF_ENDPOINT` names.
QUrl hubAddress(const QString& path);
/// A small text file from there, soon enough to answer a request with.
Task<Result<QString>> fetchFromHub(QUrl url);

} // namespace cere::voice
