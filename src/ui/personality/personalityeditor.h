#pragma once

#include "ui/link/extensions.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

/// Her name and personality while they are being edited. Nothing changes until they are saved.
class PersonalityEditor : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(QString name READ name NOTIFY changed)
    Q_PROPERTY(QString personality READ personality NOTIFY changed)
    Q_PROPERTY(bool edited READ isEdited NOTIFY changed)
    Q_PROPERTY(bool usual READ isUsual NOTIFY changed)
    Q_PROPERTY(bool conflicted READ isConflicted NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
public:
    PersonalityEditor(BrokerLink& link, const SettingStore& settings, QObject* parent);

    QString name() const { return m_draft.name; }
    QString personality() const { return m_draft.personality; }
    bool isEdited() const { return m_draft != m_base; }
    bool isUsual() const;
    /// Whether another client has changed what the draft was made from.
    bool isConflicted() const { return !m_saving && m_base != saved(); }

    Q_INVOKABLE void edit(const QString& name, const QString& personality);
    Q_INVOKABLE void restoreDefault();
    Q_INVOKABLE void discard();
    Q_INVOKABLE void save() { store(); }

signals:
    void changed();

private:
    struct Persona {
        QString name;
        QString personality;

        bool operator==(const Persona&) const = default;
    };

    Persona saved() const;
    Task<> store();

    BrokerLink& m_link;
    const SettingStore& m_settings;
    Persona m_base;
    Persona m_draft;
    QString m_problem;
    bool m_saving = false;
};

void mountPersonality(Extensions& extensions, BrokerLink& link, const SettingStore& settings);

} // namespace cere::ui
