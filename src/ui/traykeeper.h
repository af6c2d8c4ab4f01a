#pragma once

#include "ui/desktop.h"
#include "ui/waitingcount.h"

namespace cere::ui {

class Tray;

/// Keeps a tray icon while its setting is on, and joins it to the desktop.
class TrayKeeper : public QObject {
public:
    TrayKeeper(Desktop& desktop, ViewModels& models);
    ~TrayKeeper() override;
    Q_DISABLE_COPY_MOVE(TrayKeeper)

private:
    void followSetting();

    Desktop& m_desktop;
    ViewModels& m_models;
    WaitingCount m_waiting{m_models.link, m_models.approvals};
    std::unique_ptr<Tray> m_tray;
};

} // namespace cere::ui
