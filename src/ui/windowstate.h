#pragma once

#include "ui/companion/pet.h"
#include "ui/link/settingstore.h"

#include <QSettings>

namespace cere::ui {

/// What the interface remembers by itself, in `windows.ini`, because it needs it before the broker answers.
class WindowState {
public:
    WindowState();

    Homes& homes() { return m_homes; }
    /// From her settings, as they were last copied.
    Pet::Manner manner() const;
    void copySettings(const SettingStore& store);
    QString conversation() const;
    void setConversation(const QString& conversation);

private:
    QJsonValue copyOf(const settings::AnySetting& setting) const;

    QSettings m_file;
    Homes m_homes{m_file};
};

} // namespace cere::ui
