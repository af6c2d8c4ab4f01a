#pragma once

#include "broker/memory/worker.h"

namespace cere::memory {

/// Has the user's chosen model read each new passage for facts.
class Extractor : public Worker {
public:
    Extractor(const Settings& settings, Vault& vault) : m_settings(settings), m_vault(vault) {}

    /// Empty if none is chosen.
    QString modelName() const;
    /// Claims that were malformed or falsely quoted, since Cere started.
    qint64 refused() const { return m_refused; }

protected:
    Task<Result<bool>> step() override;

private:
    const Settings& m_settings;
    Vault& m_vault;
    qint64 m_refused = 0;
};

} // namespace cere::memory
