<!-- Only names the Neo4j server (GPL-3.0) for the tests to download. Nothing is built. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>cere</groupId>
  <artifactId>test-stores</artifactId>
  <version>0</version>
  <packaging>pom</packaging>
  <build>
    <directory>${scratch}</directory>
  </build>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
  </dependencies>
</project>
