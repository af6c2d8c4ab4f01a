#pragma once

#include "ui/companion/puppet.h"

namespace cere::ui {

/// Holds the avatar that is shown, and keeps the theme in step with it.
class Stage : public QObject {
    Q_OBJECT
public:
    static Stage& instance();

    /// Cere, until another is shown.
    Puppet& puppet();
    void show(std::unique_ptr<Puppet> puppet);
    /// Her face in a circle, for a window or the tray.
    QImage icon(int pixels);

signals:
    /// The last puppet and its rig live until this returns. Connect directly, and let go of both.
    void changed();

private:
    Stage() = default;

    std::unique_ptr<Puppet> m_puppet;
};

} // namespace cere::ui
