#pragma once

#include "ui/link/rowmodel.h"
#include "ui/memory/memorylink.h"

namespace cere::ui {

/// A project's facts at one time and revision, and what a person can do about them.
class FactBoard : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by MemoryView")
    Q_PROPERTY(cere::ui::RowModel* facts READ facts CONSTANT)
    /// Candidates and disputes.
    Q_PROPERTY(cere::ui::RowModel* waiting READ waiting CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* identities READ identities CONSTANT)
    // The time query, as typed.
    Q_PROPERTY(QString about MEMBER m_about NOTIFY queryChanged)
    Q_PROPERTY(QString day MEMBER m_day NOTIFY queryChanged)
    Q_PROPERTY(QString revision MEMBER m_revision NOTIFY queryChanged)
    Q_PROPERTY(bool dayIsValid READ isDayValid NOTIFY queryChanged)
    Q_PROPERTY(QString summary MEMBER m_summary NOTIFY changed)
    /// An earlier revision can only be looked at.
    Q_PROPERTY(bool editable MEMBER m_editable NOTIFY changed)
    // Options for pickers.
    Q_PROPERTY(QVariantList entities MEMBER m_entities NOTIFY changed)
    Q_PROPERTY(QVariantList predicates READ predicates CONSTANT)
    Q_PROPERTY(QVariantList types READ types CONSTANT)
    /// The id of the fact whose form is open, or "new".
    Q_PROPERTY(QString editing MEMBER m_editing NOTIFY editingChanged)
public:
    explicit FactBoard(MemoryLink& link);

    RowModel* facts() { return &m_facts; }
    RowModel* waiting() { return &m_waiting; }
    RowModel* identities() { return &m_identities; }
    /// All but the candidates.
    const QList<protocol::Fact>& held() const { return m_held; }
    bool isDayValid() const;
    static QVariantList predicates();
    static QVariantList types();

    void refresh();
    void resetQuery();

    Q_INVOKABLE static QVariantMap option(const QVariantList& options, const QString& value);
    Q_INVOKABLE static QString labelOf(const QVariantList& options, const QString& value,
                                       const QString& ifNone);
    /// `ruling` is one of `protocol::Ruling`, by name.
    Q_INVOKABLE void rule(const QString& id, const QString& ruling);
    /// Saves the open form, which has a claim's fields by their names.
    Q_INVOKABLE void save(const QVariantMap& form);
    Q_INVOKABLE void decide(const QString& first, const QString& second, const QString& sameness);
    Q_INVOKABLE void revert(const QString& decision);

signals:
    void queryChanged();
    void changed();
    void editingChanged();

private:
    void show(const protocol::MemoryGraph& graph);
    std::optional<protocol::Fact> find(const QString& id) const;

    MemoryLink& m_link;
    RowModel m_facts{{"factId", "fact"}, this};
    RowModel m_waiting{{"factId", "fact"}, this};
    RowModel m_identities{{"decisionId", "verdict", "note"}, this};
    QList<protocol::Fact> m_all;
    QList<protocol::Fact> m_held;
    std::optional<protocol::Fact> m_inspected; ///< The fact as it stood when its form was opened.
    QVariantList m_entities;
    QString m_about;
    QString m_day;
    QString m_revision;
    QString m_summary;
    QString m_editing;
    bool m_editable = true;
};

} // namespace cere::ui
