export function TitleRow({ titles }: { titles: readonly string[] }) {
  return (
    <tr>
      {titles.map((title, column) => (
        <th key={column} scope="col">
          {title}
        </th>
      ))}
    </tr>
  );
}
