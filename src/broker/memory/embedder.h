#pragma once

#include "broker/memory/servedmodel.h"
#include "broker/memory/worker.h"

namespace cere::memory {

/// Embeds stored passages in the background, and questions on demand.
class Embedder : public Worker {
public:
    Embedder(const Settings& settings, Vault& vault) : m_settings(settings), m_vault(vault) {}

    /// Empty if the user wants no embeddings.
    QString modelName() const;
    bool takesLocal() const { return m_takesLocal; }
    /// Gives up soon, and then fails at once for a while, so that a hung model delays one reply at most.
    Task<Result<Embedding>> embedQuestion(QString text, std::stop_token stop);

protected:
    Task<Result<bool>> step() override;

private:
    Task<Result<ServedModel>> findModel(std::stop_token stop);
    Task<Result<Embedding>> askAbout(QString question, std::stop_token stop);

    const Settings& m_settings;
    Vault& m_vault;
    bool m_takesLocal = true;
    QDeadlineTimer m_questionsRest;
};

} // namespace cere::memory
