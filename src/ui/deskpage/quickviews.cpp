#include "ui/deskpage/quickviews.h"

#include "base/text.h"
#include "protocol/desk.h"
#include "protocol/drafts.h"

#include <QQuickWindow>
#include <QStandardPaths>

namespace cere::ui {

FilesView::FilesView(BrokerLink& link)
    : CardView(link, tr("open files folders home documents downloads pictures")) {}

void FilesView::refresh() {
    QVariantList places;
    for (const auto place : {QStandardPaths::HomeLocation, QStandardPaths::DocumentsLocation,
                             QStandardPaths::DownloadLocation, QStandardPaths::PicturesLocation}) {
        const QFileInfo folder{QStandardPaths::writableLocation(place)};
        const bool isHome = place == QStandardPaths::HomeLocation;
        if (folder.isDir() && (isHome || folder != QFileInfo{QDir::homePath()}))
            places.append(QVariantMap{{u"name"_s, isHome ? tr("Home") : folder.fileName()},
                                      {u"path"_s, folder.filePath()}});
    }
    if (std::exchange(m_places, places) != places)
        emit placesChanged();
}

void FilesView::open(const QString& path) {
    if (!text::isBlank(path))
        client().call(protocol::openPath, {.path = {path}}, this, reportFailure());
}

CaptureView::CaptureView(BrokerLink& link) : CardView(link, tr("capture screenshot screen satty")) {}

void CaptureView::setAbilities(bool canTake, bool canEdit) {
    m_canTake = canTake;
    m_canEdit = canEdit;
    emit changed();
}

void CaptureView::take(bool edit, QQuickItem* outOfTheWay) {
    if (!m_busy)
        capture(edit, outOfTheWay == nullptr ? nullptr : outOfTheWay->window());
}

Task<> CaptureView::capture(bool edit, QPointer<QWindow> hidden) {
    const QPointer self{this};
    m_busy = true;
    setError({});
    emit changed();
    if (hidden) {
        hidden->hide();
        co_await sleepFor(250ms); // For the compositor to draw the screen without it.
    }
    if (!self)
        co_return;
    const auto taken = co_await client().callPatiently(protocol::takeCapture, {.edit = edit});
    if (!self)
        co_return;
    if (hidden)
        hidden->setVisible(true);
    m_busy = false;
    if (taken)
        m_path = taken->path;
    else if (taken.error().code != ErrorCode::Cancelled)
        setError(taken.error().message);
    emit changed();
}

void CaptureView::open() {
    client().call(protocol::openPath, {.path = {m_path}}, this, reportFailure());
}

void CaptureView::attachTo(const QString& conversation) {
    client().call(protocol::attachFile, {.conversation = conversation, .file = m_path}, this,
                  [this](const auto& attachment) {
                      reportFailure()(attachment);
                      if (attachment)
                          emit attached();
                  });
}

void CaptureView::remove() {
    client().call(protocol::deleteCapture, {.path = std::exchange(m_path, {})}, this, reportFailure());
    emit changed();
}

} // namespace cere::ui
