#pragma once

#include "base/http/http.h"
#include "protocol/providers.h"

namespace cere::ollama {

/// A server's chat models, in its own order, which is the most recently pulled first.
Task<http::Outcome<QList<protocol::ModelInfo>>> chatModels(QUrl server, std::stop_token stop);
Task<QString> version(QUrl server, std::stop_token stop);
/// The longest context that `model` supports, if the server says.
Task<http::Outcome<std::optional<qint64>>> longestContext(QUrl server, QString model, std::stop_token stop);

} // namespace cere::ollama
