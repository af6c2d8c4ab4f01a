#pragma once

#include "ui/deskpage/applicationsview.h"
#include "ui/deskpage/quickviews.h"
#include "ui/deskpage/scriptsview.h"
#include "ui/deskpage/soundviews.h"
#include "ui/deskpage/timersview.h"
#include "ui/deskpage/windowsview.h"

namespace cere::ui {

/// The Desktop page. The broker watches the desktop only while some window shows it.
class DeskView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made when the page is first shown")
    Q_PROPERTY(QString query READ query WRITE setQuery NOTIFY changed)
    /// "all", or the group of cards to show.
    Q_PROPERTY(QString filter READ filter WRITE setFilter NOTIFY changed)
    /// Whether no card passes the filter and the search.
    Q_PROPERTY(bool empty MEMBER m_empty NOTIFY changed)
    Q_PROPERTY(cere::ui::ApplicationsView* applications READ applications CONSTANT)
    Q_PROPERTY(cere::ui::WindowsView* windows READ windows CONSTANT)
    Q_PROPERTY(cere::ui::VolumeView* volume READ volume CONSTANT)
    Q_PROPERTY(cere::ui::MediaView* media READ media CONSTANT)
    Q_PROPERTY(cere::ui::TimersView* timers READ timers CONSTANT)
    Q_PROPERTY(cere::ui::ScriptsView* scripts READ scripts CONSTANT)
    Q_PROPERTY(cere::ui::FilesView* files READ files CONSTANT)
    Q_PROPERTY(cere::ui::CaptureView* capture READ capture CONSTANT)
public:
    DeskView(BrokerLink& link, QObject* parent);

    ApplicationsView* applications() { return &m_applications; }
    WindowsView* windows() { return &m_windows; }
    VolumeView* volume() { return &m_volume; }
    MediaView* media() { return &m_media; }
    TimersView* timers() { return &m_timers; }
    ScriptsView* scripts() { return &m_scripts; }
    FilesView* files() { return &m_files; }
    CaptureView* capture() { return &m_capture; }

    QString query() const { return m_query; }
    void setQuery(const QString& query);
    QString filter() const { return m_filter; }
    void setFilter(const QString& filter);

    /// Each window's page says whether it can be seen.
    Q_INVOKABLE void setShown(QObject* page, bool shown);

signals:
    void changed();
    void manageScriptsRequested();

private:
    struct Card {
        QString group;
        CardView* view;
    };

    void open();
    void chooseCards();
    void showMissing(const QList<protocol::MissingProgram>& programs);

    BrokerLink& m_link;
    ApplicationsView m_applications{m_link};
    WindowsView m_windows{m_link};
    VolumeView m_volume{m_link};
    MediaView m_media{m_link};
    TimersView m_timers{m_link};
    ScriptsView m_scripts{m_link};
    FilesView m_files{m_link};
    CaptureView m_capture{m_link};
    QList<Card> m_all;
    QSet<const QObject*> m_pages;
    QString m_query;
    QString m_filter = u"all"_s;
    bool m_empty = false;
};

} // namespace cere::ui
