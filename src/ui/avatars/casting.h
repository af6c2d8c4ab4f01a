#pragma once

#include "protocol/avatars.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

/// Keeps the saved avatar on the stage. One that cannot be drawn is set aside for the next that can, and
/// stays saved, so that it comes back once it is repaired.
class Casting : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(QString notice READ notice NOTIFY changed)
public:
    /// Shows the avatar that was saved last, without waiting for the broker.
    explicit Casting(const SettingStore& settings);

    const QString& saved() const { return m_saved; }
    protocol::ShownAvatar shown() const { return m_shown; }
    QString notice() const { return m_shown.notice; }
    protocol::ShownAvatar reload();
    /// A dropped puppet leaves many small blocks, which the allocator would otherwise keep.
    void returnMemorySoon();

signals:
    void changed();
    /// Never comes before the broker has answered, so that no bubble delays her first frame.
    void setAside(const QString& heading, const QString& notice);
    void pickerRequested();

private:
    void tellOfNotice();

    QString m_saved;
    protocol::ShownAvatar m_shown;
};

} // namespace cere::ui
