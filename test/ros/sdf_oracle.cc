// Prints where libsdformat and gz-common put the solids of a world, for test_worlds.py.
//
// usage: sdf_oracle WORLD MODELS_FOLDER FILE_FOR_WHAT_IS_MISSING
// Each collision gives one line: its radius of curvature, or 0, and then x, y and z of each of its points.

#include <filesystem>
#include <iostream>

#include <gz/common/Mesh.hh>
#include <gz/common/MeshManager.hh>
#include <gz/common/SubMesh.hh>
#include <sdf/sdf.hh>

using gz::math::Pose3d;
using gz::math::Vector3d;
using Points = std::vector<Vector3d>;

std::string models_folder;

// Empty if there is no such file.
std::string find_file(const std::string &uri) {
  const std::string path = uri.rfind("model://", 0) == 0 ? models_folder + "/" + uri.substr(8) : uri;
  return std::filesystem::exists(path) ? path : "";
}

Points box_corners(const Vector3d &size) {
  Points points;
  for (int corner = 0; corner < 8; ++corner) {
    points.push_back(size * Vector3d((corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5));
  }
  return points;
}

void add_ring(Points &points, const Vector3d &radii, double z) {
  for (int step = 0; step < 72; ++step) {
    points.emplace_back(radii.X() * std::cos(step * M_PI / 36), radii.Y() * std::sin(step * M_PI / 36), z);
  }
}

// An ellipsoid whose halves are `length` apart.
Points rounded(const Vector3d &radii, double length) {
  Points points;
  for (int step = 0; step <= 18; ++step) {
    const double z = radii.Z() * std::sin(step * M_PI / 36) + length / 2;
    add_ring(points, radii * std::cos(step * M_PI / 36), z);
    add_ring(points, radii * std::cos(step * M_PI / 36), -z);
  }
  return points;
}

Points mesh_vertices(const sdf::Mesh &shape) {
  Points points;
  const std::string path = find_file(shape.Uri());
  const auto *mesh = path.empty() ? nullptr : gz::common::MeshManager::Instance()->Load(path);
  for (unsigned part = 0; mesh && part < mesh->SubMeshCount(); ++part) {
    const auto submesh = mesh->SubMeshByIndex(part).lock();
    const bool has_faces = submesh->SubMeshPrimitiveType() == gz::common::SubMesh::TRIANGLES;
    for (unsigned index = 0; has_faces && index < submesh->IndexCount(); ++index) {
      points.push_back(submesh->Vertex(submesh->Index(index)) * shape.Scale());
    }
  }
  return points;
}

void print(const sdf::Geometry &geometry, const Pose3d &pose) {
  Points points;
  double radius = 0;
  if (const auto *box = geometry.BoxShape()) {
    points = box_corners(box->Size());
  } else if (const auto *mesh = geometry.MeshShape()) {
    points = mesh_vertices(*mesh);
  } else if (const auto *sphere = geometry.SphereShape()) {
    radius = sphere->Radius();
    points = rounded(Vector3d::One * radius, 0);
  } else if (const auto *ellipsoid = geometry.EllipsoidShape()) {
    radius = ellipsoid->Radii().Max();
    points = rounded(ellipsoid->Radii(), 0);
  } else if (const auto *capsule = geometry.CapsuleShape()) {
    radius = capsule->Radius();
    points = rounded(Vector3d::One * radius, capsule->Length());
  } else if (const auto *cylinder = geometry.CylinderShape()) {
    radius = cylinder->Radius();
    add_ring(points, Vector3d::One * radius, cylinder->Length() / 2);
    add_ring(points, Vector3d::One * radius, -cylinder->Length() / 2);
  } else if (const auto *cone = geometry.ConeShape()) {
    radius = cone->Radius();
    add_ring(points, Vector3d::One * radius, -cone->Length() / 2);
    points.emplace_back(0, 0, cone->Length() / 2);
  }
  for (const auto &polyline : geometry.PolylineShape()) {
    for (const auto &point : polyline.Points()) {
      points.emplace_back(point.X(), point.Y(), 0);
      points.emplace_back(point.X(), point.Y(), geometry.PolylineShape()[0].Height());
    }
  }
  if (!points.empty()) {
    std::cout << "solid " << radius;
    for (const auto &point : points) {
      std::cout << ' ' << pose.CoordPositionAdd(point);
    }
    std::cout << '\n';
  }
}

template <typename Part> Pose3d in_parent(const Part &part) {
  Pose3d pose;
  if (!part.SemanticPose().Resolve(pose).empty()) {
    std::exit(1);
  }
  return pose;
}

void print(const sdf::Model &model, const Pose3d &parent) {
  const Pose3d pose = parent * in_parent(model);
  for (uint64_t index = 0; index < model.LinkCount(); ++index) {
    const sdf::Link &link = *model.LinkByIndex(index);
    for (uint64_t each = 0; each < link.CollisionCount(); ++each) {
      const sdf::Collision &collision = *link.CollisionByIndex(each);
      print(*collision.Geom(), pose * in_parent(link) * in_parent(collision));
    }
  }
  for (uint64_t index = 0; index < model.ModelCount(); ++index) {
    print(*model.ModelByIndex(index), pose);
  }
}

int main(int, char **arguments) {
  models_folder = arguments[2];
  sdf::ParserConfig config;
  config.SetFindCallback([&](const std::string &uri) { return find_file(uri).empty() ? arguments[3] : find_file(uri); });
  sdf::Root root;
  root.Load(arguments[1], config);
  if (root.WorldCount() == 0) {
    return 1;
  }
  for (uint64_t index = 0; index < root.WorldByIndex(0)->ModelCount(); ++index) {
    print(*root.WorldByIndex(0)->ModelByIndex(index), Pose3d::Zero);
  }
}
