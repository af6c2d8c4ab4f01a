#pragma once

#include "base/async.h"
#include "protocol/phones.h"

namespace cere::phone {

/// Unguessable text that is safe in an address.
QString newSecret();

/// One attempt to pair: an offer, the phone that uses it, and the user's decision. It has no clock of its
/// own.
class Pairing {
public:
    static constexpr std::chrono::milliseconds lifetime = 5min;

    struct Candidate {
        protocol::PairingClaim claim;
        QString key;
        Promise<bool> accepted;
    };

    /// Gives the new offer's secret. Any earlier attempt ends.
    QString offer(qint64 now);
    /// Uses the offer up.
    Result<protocol::PairingClaim> claim(const QString& secret, const QString& name, const QString& key,
                                         qint64 now);
    /// Ends the attempt, and leaves it to the caller to tell the candidate.
    Result<Candidate> confirm(const QString& phone, qint64 now);
    void cancel();

    bool isOffered(qint64 now) const { return !m_secretHash.isEmpty() && now < m_expiresAt; }
    std::optional<Candidate> candidate(qint64 now) const {
        return now < m_expiresAt ? m_candidate : std::nullopt;
    }
    qint64 expiresAt() const { return m_expiresAt; }

private:
    QByteArray m_secretHash; ///< So that the time a comparison takes says nothing about the secret.
    qint64 m_expiresAt = 0;
    std::optional<Candidate> m_candidate;
};

} // namespace cere::phone
