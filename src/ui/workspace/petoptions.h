#pragma once

#include "protocol/companionsettings.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

/// The pet's settings, as her menu offers them.
class PetOptions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(bool changeable READ isChangeable NOTIFY changed)
    Q_PROPERTY(int size READ size NOTIFY changed)
    Q_PROPERTY(bool canShrink READ canShrink NOTIFY changed)
    Q_PROPERTY(bool canGrow READ canGrow NOTIFY changed)
    Q_PROPERTY(bool quiet READ isQuiet NOTIFY changed)
    Q_PROPERTY(bool reducedMotion READ hasReducedMotion NOTIFY changed)
public:
    PetOptions(BrokerLink& link, const SettingStore& store);

    /// The broker keeps them, so they cannot change without it.
    bool isChangeable() const { return m_link.isResponding(); }
    int size() const { return static_cast<int>(m_store.get(settings::petSize)); }
    bool canShrink() const { return size() > settings::petSize.spec.min; }
    bool canGrow() const { return size() < settings::petSize.spec.max; }
    bool isQuiet() const { return m_store.get(settings::petQuiet); }
    bool hasReducedMotion() const { return m_store.get(settings::petReducedMotion); }

    Q_INVOKABLE void resize(int steps);
    Q_INVOKABLE void toggleQuiet() { set(settings::petQuiet, !isQuiet()); }
    Q_INVOKABLE void toggleReducedMotion() { set(settings::petReducedMotion, !hasReducedMotion()); }

signals:
    void changed();

private:
    void set(const settings::AnySetting& setting, const QJsonValue& value);

    BrokerLink& m_link;
    const SettingStore& m_store;
};

} // namespace cere::ui
