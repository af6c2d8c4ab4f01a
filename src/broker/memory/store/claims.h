#pragma once

#include "broker/memory/store/facts.h"

/// Every way in which a fact is written.
namespace cere::memory {

/// An ISO 8601 date or time. One with no zone is local.
std::optional<qint64> parseTime(const QString& typed);

/// Asserts what an observation says, or adds it as a witness of the same claim. Gives the claim's row.
/// A refused claim changes nothing.
Result<qint64> assertClaim(const Change& change, qint64 observation, const protocol::Claim& claim,
                           Standing standing);

/// A person adds a fact, or corrects one.
Result<protocol::MemoryRef> saveFact(Connection& db, const protocol::StateParams& params);
/// `Ruling::ConfirmLocally` only confirms. Keeping local is the caller's.
Result<void> applyRuling(const Change& change, const protocol::RulingParams& params);

} // namespace cere::memory
