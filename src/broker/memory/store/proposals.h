#pragma once

#include "broker/memory/store/tables.h"

/// Facts that are drawn from passages, by rule or by a model.
namespace cere::memory {

/// Proposes a captured message's decisions and constraints for review, or else its first sentence.
Result<protocol::MemoryCount> proposeFrom(Connection& db, const QString& conversation, qint64 message);

struct Unread {
    qint64 row = 0;
    QString project;
    protocol::MemoryItem passage;
};

/// Turning extraction on begins with the next passage, not with all that came before.
void followExtractor(Connection& db, bool chosen);
/// The next note or captured passage that the extractor has not read.
std::optional<Unread> nextToExtract(Connection& db, bool includesLocal);
qint64 countToExtract(Connection& db);
/// The messages and the answer's form for Ollama's chat API.
QJsonObject extractionRequest(const Unread& unread);
/// Keeps each claim of a model's answer that is well formed and truly quoted. The rest are counted as
/// skipped.
Result<protocol::MemoryCount> takeExtraction(Connection& db, qint64 row, const QString& answer);

} // namespace cere::memory
