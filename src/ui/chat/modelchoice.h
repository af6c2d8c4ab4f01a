#pragma once

#include "ui/link/providerstore.h"

namespace cere::ui {

/// The model and effort pickers of the open conversation.
class ModelChoice : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
    Q_PROPERTY(QString model READ model NOTIFY changed)
    Q_PROPERTY(QString modelLabel READ modelLabel NOTIFY changed)
    Q_PROPERTY(QVariantList models READ models NOTIFY changed)
    Q_PROPERTY(bool typing READ isTyping NOTIFY changed)
    Q_PROPERTY(QString effort READ effort NOTIFY changed)
    Q_PROPERTY(QString effortLabel READ effortLabel NOTIFY changed)
    Q_PROPERTY(QVariantList efforts READ efforts NOTIFY changed)
public:
    explicit ModelChoice(ProviderStore& providers);

    void show(const protocol::Conversation& conversation);

    QString model() const { return m_model; }
    QString modelLabel() const;
    QVariantList models() const;
    /// Whether the user has asked to type a model's id.
    bool isTyping() const { return m_typing; }
    QString effort() const { return m_effort; }
    QString effortLabel() const;
    /// Empty if the model has no efforts to choose from.
    QVariantList efforts() const;

    Q_INVOKABLE void pickModel(const QString& model);
    /// An empty `id` leaves the model as it is.
    Q_INVOKABLE void endTyping(const QString& id);
    Q_INVOKABLE void pickEffort(const QString& effort) { emit picked(m_model, effort); }
    /// Fetches the catalog if it is not known yet.
    Q_INVOKABLE void prepare();

signals:
    void changed();
    void picked(const QString& model, const QString& effort);

private:
    /// An API has no default model until the user sets one.
    bool lacksDefault() const;
    protocol::ModelInfo infoOf(const QString& model) const;

    ProviderStore& m_providers;
    QString m_provider;
    QString m_model;
    QString m_effort;
    bool m_typing = false;
};

} // namespace cere::ui
