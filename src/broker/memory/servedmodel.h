#pragma once

#include "base/http/http.h"

namespace cere {
class Settings;
}

namespace cere::memory {

/// A model on the Ollama server of the settings, as it is right now.
struct ServedModel {
    QUrl server;
    QString name;
    QString digest;
    bool isCloudBacked = false; ///< By what the server says of it, whatever its name.

    static Task<Result<ServedModel>> find(const Settings* settings, QString name, std::stop_token stop);

    bool isOnThisComputer() const;
    Task<http::Outcome<QJsonObject>> post(const QString& path, QJsonObject body, std::stop_token stop) const;
};

} // namespace cere::memory
