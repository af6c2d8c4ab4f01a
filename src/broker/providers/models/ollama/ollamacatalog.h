#pragma once

#include "broker/providers/models/modelcodec.h"

namespace cere::ollama {

/// A server's chat models, in its own order, which is the most recently pulled first.
Task<http::Outcome<QList<protocol::ModelInfo>>> chatModels(QUrl server, std::stop_token stop);
Task<QString> version(QUrl server, std::stop_token stop);
/// Its context is the longest that `model` supports, or 0 if the server does not say.
Task<http::Outcome<ModelFacts>> describe(QUrl server, QString model, std::stop_token stop);

} // namespace cere::ollama
